// Outlook's .msg (MS-OXMSG): a compound file with one stream for each property, named by its number and type.
import { decodeText } from '../../../../../contract/text';
import { toFields } from '../../analyzer';
import { Budget } from '../budget';
import type { CompoundStream } from '../compound';
import { wideText } from '../cursor';
import { embeddedFiles } from '../office/embedded';
import type { Mail } from './mail';
import { readMime } from './mime';
import { readRichBody, type RichBody } from './richBody';

const PREFIX = '__substg1.0_';
const TYPE = { wide: '001F', narrow: '001E', binary: '0102' };
const PROPERTY = {
  subject: '0037',
  headers: '007D',
  senderName: '0C1A',
  senderAddress: '0C1F',
  to: '0E04',
  text: '1000',
  rtf: '1009',
  html: '1013',
  data: '3701',
  shortName: '3704',
  longName: '3707',
};

export const isOutlookMessage = (streams: CompoundStream[]): boolean =>
  streams.some(({ folder, name }) => !folder && name.startsWith(PREFIX));

/** A message attached to this one is a folder in the same file. Its bodies and files count as attachments here. */
export async function readOutlook(streams: CompoundStream[]): Promise<Mail> {
  const budget = new Budget();
  const byPath = new Map(streams.map((stream) => [(stream.folder + stream.name).toUpperCase(), stream]));
  const bytesOf = (stream: CompoundStream): Buffer => (budget.spend(stream.size), stream.read());
  function text(property: keyof typeof PROPERTY, folder = ''): string {
    const find = (type: string): CompoundStream | undefined =>
      byPath.get(`${folder}${PREFIX}${PROPERTY[property]}${type}`.toUpperCase());
    const [wide, other] = [find(TYPE.wide), find(TYPE.narrow) ?? find(TYPE.binary)];
    return wide ? wideText(bytesOf(wide)) : other ? decodeText(bytesOf(other)).replace(/\0$/, '') : '';
  }

  const having = (property: string): CompoundStream[] =>
    streams.filter(
      ({ folder, name }) => folder && name.toUpperCase().startsWith((PREFIX + property).toUpperCase()),
    );
  const files = having(PROPERTY.data + TYPE.binary).map((stream) => ({
    name: text('longName', stream.folder) || text('shortName', stream.folder) || 'attachment',
    bytes: bytesOf(stream),
  }));
  const innerBodies = (['text', 'html'] as const).flatMap((body) =>
    having(PROPERTY[body]).map(({ folder }) => ({
      name: body === 'text' ? 'message.txt' : 'message.html',
      bytes: Buffer.from(text(body, folder)),
    })),
  );
  const innerRichBodies = having(PROPERTY.rtf).map((stream) => {
    const { rtf, html } = readRichBody(bytesOf(stream));
    return html ? { name: 'message.html', bytes: Buffer.from(html) } : { name: 'message.rtf', bytes: rtf };
  });
  const stored = byPath.get(`${PREFIX}${PROPERTY.rtf}${TYPE.binary}`.toUpperCase());
  const rich: Partial<RichBody> = stored?.size ? readRichBody(bytesOf(stored)) : {};
  const objects = Array.from(embeddedFiles(streams, budget), ({ path, bytes }) => ({ name: path, bytes }));

  const subject = text('subject');
  // Only a message that has travelled has headers.
  const received = text('headers');
  const headers = received
    ? (await readMime(Buffer.from(received))).headers
    : toFields({
        From: `${text('senderName')} ${text('senderAddress')}`.trim(),
        To: text('to'),
        Subject: subject,
      });
  return {
    headers,
    subject,
    text: text('text') || (rich.text ?? ''),
    html: text('html') || (rich.html ?? ''),
    rtf: rich.rtf,
    attachments: [...files, ...innerBodies, ...innerRichBodies, ...objects],
  };
}
