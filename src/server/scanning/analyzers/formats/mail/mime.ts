import PostalMime, { decodeWords } from 'postal-mime';
import { KIB, MIB } from '../../../../../contract/limits';
import type { Source } from '../../source';
import type { Mail } from './mail';

const HEAD_BYTES = 4 * MIB;
const FIRST_LINE = /^(\xef\xbb\xbf)?\s*(From \S|[\w-]{1,76}:)/;
const TELLING_HEADER =
  /^(from|to|subject|date|received|message-id|mime-version|return-path|content-type)(?=:)/gim;
const SURE_HEADER = /^content-(type:\s*multipart\/|transfer-encoding:)/im;
// Before the first header, these would become part of its name.
const PREAMBLE = /^(\xef\xbb\xbf)?\s*(From \S[^\n]*\n)?/;

/** One header that only MIME has, or two of the usual ones, since many a text file starts with a word and a colon. */
export function isMime(source: Source): boolean {
  if (!FIRST_LINE.test(source.read(0, KIB).toString('latin1'))) return false;
  const [head = ''] = source
    .read(0, HEAD_BYTES)
    .toString('latin1')
    .replace(/^(\xef\xbb\xbf)?\s*/, '')
    .split(/\n\r?\n/, 1);
  return SURE_HEADER.test(head) || new Set(head.toLowerCase().match(TELLING_HEADER)).size >= 2;
}

export async function readMime(bytes: Buffer): Promise<Mail> {
  const start = PREAMBLE.exec(bytes.toString('latin1', 0, KIB))?.[0].length;
  const email = await PostalMime.parse(bytes.subarray(start), { forceRfc822Attachments: true });
  return {
    headers: email.headers.map(({ originalKey, value }) => ({
      name: originalKey,
      value: decodeWords(value),
    })),
    subject: email.subject ?? '',
    text: email.text ?? '',
    html: email.html ?? '',
    attachments: email.attachments.map(({ filename, mimeType, content }) => ({
      name: filename || (mimeType === 'message/rfc822' ? 'message.eml' : 'attachment'),
      bytes: Buffer.from(content as ArrayBuffer),
    })),
  };
}
