import type { TokenRequest } from '../../../contract/schemas/auth';
import type { Actor } from '../../platform/actor';
import { parseEmail } from '../../platform/email';
import { Refusal } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { hashToken, newToken } from '../../platform/secrets';
import { fromNow, HOUR } from '../../platform/time';
import type { AccountService } from '../accounts/service';
import { isActive, toActor } from '../accounts/views';
import type { AuditService } from '../audit/service';
import { countAttempt } from './limits';
import type { LinkService } from './links';
import type { AuthRepository } from './repository';

export class SessionService {
  constructor(
    private readonly repository: AuthRepository,
    private readonly platform: Platform,
    private readonly accounts: AccountService,
    private readonly links: LinkService,
    private readonly audit: AuditService,
  ) {}

  /** Exchanges a link's token for a session's. */
  async signIn(request: TokenRequest, address: string): Promise<string> {
    const email = parseEmail(request.email);
    const token =
      email && (await this.platform.database.transaction(() => this.open(email, request.token, address)));
    if (token) return token;
    // Only failures count, so that nobody behind the same address can lock out a good link.
    await this.noteRefusal(email, address, 'The link is wrong, used or expired');
    throw new Refusal('Your sign in token has expired. Please try again.', 401);
  }

  async noteRefusal(email: string | null, address: string, reason: string): Promise<void> {
    await countAttempt(this.repository, 'failuresFromAddress', address);
    await this.audit.record({ email: email ?? 'unknown', address }, 'sign_in_refused', undefined, reason);
  }

  signOut(actor: Actor, token: string): Promise<void> {
    return this.platform.database.transaction(async () => {
      await this.repository.deleteSession(hashToken(token));
      await this.audit.record(actor, 'signed_out');
    });
  }

  /** Takes a session's token or an API key. The account is read each time, so a change to it holds at once. */
  async authenticate(token: string): Promise<Actor | undefined> {
    const account =
      (await this.repository.accountOfSession(hashToken(token))) ?? (await this.accounts.findByKey(token));
    return account && isActive(account) ? toActor(account) : undefined;
  }

  sweep(): Promise<void> {
    return this.repository.deleteExpired();
  }

  private async open(email: string, linkToken: string, address: string): Promise<string | undefined> {
    const source = await this.repository.spendLink(hashToken(linkToken), email);
    if (!source || !(await this.links.maySignIn(email))) return undefined;

    const doer = { email, address };
    const account = (await this.accounts.findByEmail(email)) ?? (await this.accounts.add(doer, { email }));
    const token = newToken();
    await this.repository.insertSession({
      token_hash: hashToken(token),
      account_id: account.id,
      expires_at: fromNow(this.platform.settings.sessionHours * HOUR),
    });
    await this.accounts.noteSignIn(account);
    await this.audit.record(doer, 'signed_in', undefined, source);
    return token;
  }
}
