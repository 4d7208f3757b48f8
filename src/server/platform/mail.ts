import { createTransport } from 'nodemailer';
import { codeOf, messageOf, Refusal } from './errors';
import type { Logger } from './logger';
import type { JobKind, Queue } from './queue/queue';
import type { Settings } from './settings/settings';
import { withVisibleMarks } from './text';
import { SECOND } from './time';

/** Mail is plain text only, so that nothing a user wrote can become markup. */
export interface Mail {
  to: string;
  subject: string;
  text: string;
}

// At one try a minute, this waits out about three days.
export const MAIL_ATTEMPTS = 4320;

const MAIL: JobKind<Mail> = { name: 'mail', attempts: MAIL_ATTEMPTS };

const isRejectedForGood = (error: unknown): boolean =>
  ['EENVELOPE', 'EMESSAGE'].includes(codeOf(error) ?? '') &&
  ((error as { responseCode?: number }).responseCode ?? 0) >= 500;

export class Mailer {
  private readonly transport: ReturnType<typeof createTransport> | undefined;

  constructor(
    private readonly settings: Pick<Settings, 'smtpUrl' | 'mailFrom'>,
    private readonly queue: Queue,
    private readonly log: Logger,
  ) {
    const url = settings.smtpUrl;
    this.transport = url
      ? createTransport({ url, connectionTimeout: 15 * SECOND, socketTimeout: 60 * SECOND })
      : undefined;
  }

  get isOn(): boolean {
    return this.transport !== undefined;
  }

  /** Queues a mail with the current transaction. Without an SMTP server it does nothing. */
  async send(mail: Mail): Promise<void> {
    if (this.isOn) await this.queue.add(MAIL, mail, mail.to);
  }

  /** Sends at once, for a job whose mail must not be stored. */
  async deliver({ to, subject, text }: Mail): Promise<void> {
    try {
      await this.transport?.sendMail({
        from: this.settings.mailFrom,
        to: { name: '', address: to },
        subject: withVisibleMarks(subject),
        text,
        headers: { 'Auto-Submitted': 'auto-generated' },
      });
    } catch (error) {
      if (!isRejectedForGood(error)) throw error;
      this.log.warn({ to, reason: messageOf(error) }, 'mail rejected');
      throw new Refusal('The mail server rejected the mail.');
    }
  }

  /** Connects and signs in, and sends nothing. */
  async verify(): Promise<void> {
    await this.transport?.verify();
  }

  startWorker(): void {
    if (this.isOn) this.queue.work(MAIL, { concurrency: 2, run: (mail) => this.deliver(mail) });
  }
}
