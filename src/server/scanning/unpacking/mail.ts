import { formatBytes } from '../../../contract/bytes';
import { MIB } from '../../../contract/limits';
import { readHtml } from '../analyzers/formats/mail/html';
import { readMail } from '../analyzers/formats/mail/message';
import type { Source } from '../analyzers/source';
import type { Output } from './output';
import { passwordHints } from './passwords';

const MAX_MAILBOX_BYTES = 256 * MIB;
const MAILBOX_SEPARATOR = /^From \S+ .*\d\d:\d\d.*\r?\n(?=[!-9;-~]+:)/m;
const UUENCODED = /^begin [0-7]{3,4} (.+)\r?\n((?:[ -`]*\r?\n)+)/gm;

/** A line's first character gives its length, and each further one six bits. */
function uudecode(lines: string): Buffer[] {
  return lines.split(/\r?\n/).map((line) => {
    const sextet = (index: number): number => ((line.charCodeAt(index) || 32) - 32) & 63;
    return Buffer.from(
      Array.from({ length: sextet(0) }, (_, index) => {
        const [at, shift] = [1 + index + Math.floor(index / 3), 2 * (index % 3)];
        return (sextet(at) << (shift + 2)) | (sextet(at + 1) >> (4 - shift));
      }),
    );
  });
}

function addUuencoded(text: string, output: Output): void {
  for (const [, name = '', lines = ''] of text.matchAll(UUENCODED))
    output.add('member', name, uudecode(lines));
}

function mailboxMessages(source: Source): string[] {
  if (!source.startsWith('From ') || !MAILBOX_SEPARATOR.test(source.read(0, 1000).toString('latin1')))
    return [];
  if (source.size > MAX_MAILBOX_BYTES)
    throw new Error(`A mailbox is read up to ${formatBytes(MAX_MAILBOX_BYTES)}.`);
  return source.read(0, source.size).toString('latin1').split(MAILBOX_SEPARATOR).filter(Boolean);
}

/** Does nothing for a file that is no mail or mailbox. */
export async function openMail(source: Source, output: Output): Promise<void> {
  const messages = mailboxMessages(source);
  if (messages.length > 1) {
    return messages.forEach((text, index) =>
      output.add('member', `message-${index + 1}.eml`, [Buffer.from(text, 'latin1')]),
    );
  }
  const mail = await readMail(source);
  if (!mail) return;
  output.result.passwordHints = passwordHints([mail.subject, mail.text, readHtml(mail.html).text]);
  if (mail.text) output.add('decoded', 'body.txt', [Buffer.from(mail.text)]);
  if (mail.html) output.add('decoded', 'body.html', [Buffer.from(mail.html)]);
  addUuencoded(mail.text, output);

  for (const { name, bytes } of mail.attachments) {
    const isUuencoded = /^\s*begin [0-7]{3,4} /.test(bytes.toString('latin1', 0, 20));
    output.add(isUuencoded ? 'decoded' : 'member', name, [bytes]);
    if (isUuencoded) addUuencoded(bytes.toString('latin1'), output);
  }
}
