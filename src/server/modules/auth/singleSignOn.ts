import type { SingleSignOnFailure } from '../../../contract/config';
import { parseEmail } from '../../platform/email';
import { codeOf, messageOf, Refusal } from '../../platform/errors';
import { API_PREFIX } from '../../platform/http/api';
import type { Platform } from '../../platform/platform';
import { newToken } from '../../platform/secrets';
import { MINUTE } from '../../platform/time';
import type { LinkService } from './links';
import { Provider, type Challenge } from './provider';
import type { SessionService } from './sessions';

export const SSO_PATH = '/dashboard/auth/sso/';
export const SSO_CALLBACK_PATH = `${SSO_PATH}callback/`;
export const CHALLENGE_LIFE_MS = 10 * MINUTE;

// Other sealed texts are users' own, such as an archive's password. This tells ours from them.
const SEALED_AS = '\0challenge ';

const REASONS: Record<SingleSignOnFailure, string> = {
  failed: 'Single sign-on did not complete',
  unverified: 'The provider has not verified the address',
  refused: 'The address has no active account',
};

/** Sign-in through the company's provider. It ends in a one-use link, so the dashboard has one way in. */
export class SingleSignOn {
  private readonly provider: Provider | undefined;

  constructor(
    private readonly platform: Platform,
    private readonly links: LinkService,
    private readonly sessions: SessionService,
  ) {
    const { singleSignOn, proxy, publicUrl } = platform.settings;
    this.provider =
      singleSignOn && new Provider(singleSignOn, proxy, `${publicUrl}${API_PREFIX}${SSO_CALLBACK_PATH}`);
  }

  /** Where to send the browser, and what it must bring back. */
  async begin(): Promise<{ location: string; sealedChallenge: string }> {
    const challenge: Challenge = { state: newToken(), nonce: newToken(), verifier: newToken() };
    const url = await this.requireProvider().signInUrl(challenge).catch(this.logFailure);
    const kept = JSON.stringify({ ...challenge, expires: Date.now() + CHALLENGE_LIFE_MS });
    return {
      location: url ?? this.failureUrl('failed'),
      sealedChallenge: this.platform.secrets.seal(SEALED_AS + kept),
    };
  }

  /** Where to send the browser that has come back: to a sign-in link, or to the sign-in screen with a reason. */
  async finish(query: string, sealedChallenge: string, address: string): Promise<string> {
    const provider = this.requireProvider();
    const refuse = async (email: string | null, failure: SingleSignOnFailure): Promise<string> => {
      await this.sessions.noteRefusal(email, address, REASONS[failure]);
      return this.failureUrl(failure);
    };

    const challenge = this.openChallenge(sealedChallenge);
    const identity = challenge && (await provider.identify(query, challenge).catch(this.logFailure));
    if (!identity) return refuse(null, 'failed');
    const email = parseEmail(identity.email);
    if (!email || !identity.isVerified) return refuse(email, 'unverified');
    if (!(await this.links.maySignIn(email))) return refuse(email, 'refused');
    return (await this.links.create(email, 'single sign-on')).link;
  }

  private openChallenge(sealed: string): Challenge | undefined {
    const text = this.platform.secrets.unseal(sealed);
    if (!text?.startsWith(SEALED_AS)) return undefined;
    const challenge = JSON.parse(text.slice(SEALED_AS.length)) as Challenge & { expires: number };
    return challenge.expires > Date.now() ? challenge : undefined;
  }

  private requireProvider(): Provider {
    if (!this.provider) throw new Refusal('This server has no single sign-on. Set ASSAY_OIDC_ISSUER.', 404);
    return this.provider;
  }

  private failureUrl(failure: SingleSignOnFailure): string {
    return `${this.platform.settings.dashboardUrl}/signin?sso=${failure}`;
  }

  // Not the whole error, whose cause can hold the provider's tokens.
  private readonly logFailure = (error: unknown): undefined => {
    const { cause, error: answer } = Object(error) as { cause?: unknown; error?: unknown };
    const code = typeof answer === 'string' ? answer : (codeOf(cause) ?? codeOf(error));
    this.platform.log.warn({ reason: messageOf(error), code }, 'single sign-on failed');
  };
}
