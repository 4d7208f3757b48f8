import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { freePort } from './freePort';
import { until } from './until';

export interface ReceivedMail {
  /** The envelope's recipients. */
  to: string[];
  subject: string;
  text: string;
  raw: string;
}

/** A real SMTP server on loopback. After `stop` it can `start` again on the same port. */
export class Mailbox {
  readonly mails: ReceivedMail[] = [];
  private server?: SMTPServer;

  private constructor(private readonly port: number) {}

  static async start() {
    const mailbox = new Mailbox(await freePort());
    await mailbox.start();
    return mailbox;
  }

  get url() {
    return `smtp://127.0.0.1:${this.port}`;
  }

  start() {
    this.server = new SMTPServer({
      disabledCommands: ['AUTH', 'STARTTLS'],
      disableReverseLookup: true,
      closeTimeout: 100,
      onData: async (stream, { envelope }, done) => {
        const raw = await buffer(stream);
        const { subject = '', text = '' } = await PostalMime.parse(raw);
        this.mails.push({
          to: envelope.rcptTo.map(({ address }) => address),
          subject,
          text,
          raw: raw.toString(),
        });
        done();
      },
    });
    // A killed client resets its connection.
    this.server.on('error', () => {});
    return new Promise<void>((resolve) => this.server!.listen(this.port, '127.0.0.1', resolve));
  }

  stop() {
    return new Promise<void>((resolve) => this.server!.close(resolve));
  }

  /** The mails for an address that nobody has taken yet. */
  to(address: string) {
    return this.mails.filter(({ to }) => to.includes(address));
  }

  /** Waits for the next mail to an address, and takes it out. */
  async take(address: string) {
    const mail = await until(() => this.to(address)[0]);
    this.mails.splice(this.mails.indexOf(mail), 1);
    return mail;
  }
}

export const linkIn = ({ text }: ReceivedMail) => /https?:\/\/\S+/.exec(text)![0];

/** One mailbox for the tests of a file. Call it before `useAssay`. */
export function useMailbox() {
  const held = {} as { mailbox: Mailbox };
  beforeAll(async () => void (held.mailbox = await Mailbox.start()));
  afterAll(() => held.mailbox.stop());
  return () => held.mailbox;
}
