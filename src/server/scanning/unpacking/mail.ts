import { formatBytes } from '../../../contract/bytes';
import { MIB } from '../../../contract/limits';
import { readHtml } from '../analyzers/formats/mail/html';
import type { Mail } from '../analyzers/formats/mail/mail';
import { readMail } from '../analyzers/formats/mail/message';
import { Source } from '../analyzers/source';
import { openEncoded } from './encoded';
import type { Output } from './output';
import { passwordHints } from './passwords';

const MAX_MAILBOX_BYTES = 256 * MIB;
const MAILBOX_SEPARATOR = /^From \S+ .*\d\d:\d\d.*\r?\n(?=[!-9;-~]+:)/m;
const PGP_MESSAGE = /^-----BEGIN PGP MESSAGE-----\s*$/m;

function mailboxMessages(source: Source): string[] {
  if (!source.startsWith('From ') || !MAILBOX_SEPARATOR.test(source.read(0, 1000).toString('latin1')))
    return [];
  if (source.size > MAX_MAILBOX_BYTES)
    throw new Error(`A mailbox is read up to ${formatBytes(MAX_MAILBOX_BYTES)}.`);
  return source.read(0, source.size).toString('latin1').split(MAILBOX_SEPARATOR).filter(Boolean);
}

function reportUnreadable({ headers, text }: Mail, output: Output): void {
  if (PGP_MESSAGE.test(text))
    output.addGap('This mail is encrypted with PGP.', 'Have its recipient decrypt it, and upload that copy.');
  if (headers.some(({ name, value }) => /^content-type$/i.test(name) && /^message\/partial/i.test(value)))
    output.addGap(
      'This is one piece of a mail that was split.',
      'Join the pieces, and upload the whole mail.',
    );
}

/** False for a file that is no mail or mailbox. */
export async function openMail(source: Source, output: Output): Promise<boolean> {
  const messages = mailboxMessages(source);
  if (messages.length > 1) {
    messages.forEach((text, index) =>
      output.add('member', `message-${index + 1}.eml`, [Buffer.from(text, 'latin1')]),
    );
    return true;
  }
  const mail = await readMail(source);
  if (!mail) return false;
  reportUnreadable(mail, output);
  output.result.passwordHints = passwordHints([mail.subject, mail.text, readHtml(mail.html).text]);
  const bodies = { 'body.txt': mail.text, 'body.html': mail.html, 'body.rtf': mail.rtf };
  for (const [name, body] of Object.entries(bodies)) {
    if (!body) continue;
    const bytes = Buffer.from(body);
    output.add('decoded', name, [bytes]);
    if (name !== 'body.rtf') openEncoded(Source.of(bytes), output);
  }
  for (const { name, bytes } of mail.attachments) output.add('member', name, [bytes]);
  return true;
}
