import type { Invitation, SignInLink } from '../../../contract/schemas/admin';
import type { LinkSource } from '../../platform/database/tables/accounts';
import { requireEmail } from '../../platform/email';
import { Refusal } from '../../platform/errors';
import { MAIL_ATTEMPTS, type Mail } from '../../platform/mail';
import type { Platform } from '../../platform/platform';
import type { JobKind } from '../../platform/queue/queue';
import { hashToken, newToken } from '../../platform/secrets';
import { fromNow, MINUTE } from '../../platform/time';
import type { Account } from '../accounts/repository';
import type { AccountService } from '../accounts/service';
import { isActive } from '../accounts/views';
import type { AuditService, Doer } from '../audit/service';
import { countAttempt } from './limits';
import type { AuthRepository } from './repository';

export const LINK_MINUTES = 15;

interface LinkMail {
  email: string;
  invitedBy?: string;
}

// The link is made when its mail goes out: so no token waits in the queue, and none expires during an outage.
const LINK_MAIL: JobKind<LinkMail> = { name: 'sign-in-mail', attempts: MAIL_ATTEMPTS };

const linkMail = ({ email, invitedBy }: LinkMail, link: string, dashboardUrl: string): Mail => ({
  to: email,
  subject: invitedBy ? 'You are invited to Assay' : 'Sign in to Assay',
  text: [
    invitedBy
      ? `${invitedBy} made you an account. Open this link to sign in:`
      : 'Open this link to sign in to Assay:',
    link,
    `It works for ${LINK_MINUTES} minutes. After that, ask for a new one at ${dashboardUrl}`,
    'If you did not expect this mail, you need do nothing.',
  ].join('\n\n'),
});

/** Sign-in links: who may have one, and how it reaches them. */
export class LinkService {
  constructor(
    private readonly repository: AuthRepository,
    private readonly platform: Platform,
    private readonly accounts: AccountService,
    private readonly audit: AuditService,
  ) {}

  /** Does the same work whether or not the account exists, so that neither answer nor timing tells. */
  async request(text: string, address: string): Promise<void> {
    const email = requireEmail('email', text);
    await countAttempt(this.repository, 'linksFromAddress', address);
    await countAttempt(this.repository, 'linksToEmail', email);
    await this.mail({ email });
  }

  invite(doer: Doer, invitation: Invitation): Promise<Account> {
    return this.platform.database.transaction(async () => {
      const account = await this.accounts.add(doer, invitation);
      await this.mail({ email: account.email, invitedBy: doer.email });
      return account;
    });
  }

  /** Whoever holds a link can open the account's private uploads, so administrators get one only when they must. */
  issueWithoutMail(doer: Doer, account: Account): Promise<SignInLink> {
    if (this.platform.mailer.isOn) {
      throw new Refusal(
        `This server sends links by mail. ${account.email} can ask for one on the sign-in screen.`,
        409,
      );
    }
    return this.issue(doer, account);
  }

  /** A link to hand over in person. It opens someone else's account, so it is recorded. */
  issue(doer: Doer, account: Account): Promise<SignInLink> {
    if (!isActive(account)) throw new Refusal(`The account ${account.email} is disabled or has ended.`, 409);
    return this.platform.database.transaction(async () => {
      await this.audit.record(doer, 'link_issued', account.email);
      return this.create(account.email);
    });
  }

  async maySignIn(email: string): Promise<boolean> {
    const account = await this.accounts.findByEmail(email);
    return account
      ? isActive(account)
      : this.platform.settings.allowedDomains.includes(email.split('@')[1] ?? '');
  }

  async create(email: string, source: LinkSource = 'link handed over'): Promise<SignInLink> {
    const { dashboardUrl, signInLinkUses } = this.platform.settings;
    const token = newToken();
    const expires = fromNow(LINK_MINUTES * MINUTE);
    await this.repository.insertLink({
      token_hash: hashToken(token),
      email,
      source,
      uses_left: source === 'single sign-on' ? 1 : signInLinkUses,
      expires_at: expires,
    });
    return { link: `${dashboardUrl}/signin?${new URLSearchParams({ email, token }).toString()}`, expires };
  }

  startWorker(): void {
    const { queue, mailer, settings } = this.platform;
    if (!mailer.isOn) return;
    queue.work(LINK_MAIL, {
      concurrency: 2,
      run: async (mail) => {
        if (!(await this.maySignIn(mail.email))) return;
        const { link } = await this.create(mail.email, 'mailed link');
        await mailer.deliver(linkMail(mail, link, settings.dashboardUrl));
      },
    });
  }

  private async mail(mail: LinkMail): Promise<void> {
    if (this.platform.mailer.isOn) await this.platform.queue.add(LINK_MAIL, mail, mail.email);
  }
}
