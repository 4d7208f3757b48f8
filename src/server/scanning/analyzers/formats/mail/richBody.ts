// Outlook mostly keeps a body as compressed RTF (MS-OXRTFCP), with the sender's HTML or text wrapped in it (MS-OXRTFEX).
import { decompressRTF } from '@kenjiuno/decompressrtf';
import { deEncapsulateSync } from 'rtf-stream-parser';
import { formatBytes } from '../../../../../contract/bytes';
import { KIB, MIB } from '../../../../../contract/limits';
import { decodeCodePage } from '../codePage';

const HEADER_BYTES = 16;
// The decompressor takes some seventy bytes of memory for each that it reads.
const MAX_COMPRESSED_BYTES = 4 * MIB;

export interface RichBody {
  rtf: Buffer;
  html?: string;
  text?: string;
}

function decompress(stored: Buffer): Buffer {
  if (stored.toString('latin1', 8, 12) === 'MELA') return stored.subarray(HEADER_BYTES);
  if (stored.length > MAX_COMPRESSED_BYTES)
    throw new Error(`Its body exceeds the limit of ${formatBytes(MAX_COMPRESSED_BYTES)}.`);
  // It would read on for as long as the header says.
  const bytes = Buffer.from(stored);
  bytes.writeInt32LE(bytes.length - 4);
  return Buffer.from(decompressRTF([...bytes]));
}

const decode = (bytes: Buffer, encoding: string): string =>
  decodeCodePage(bytes, /^utf-?8$/.test(encoding) ? 65001 : Number(encoding.replace(/\D/g, '')));

export function readRichBody(stored: Buffer): RichBody {
  const rtf = decompress(stored);
  if (!/\\from(html1|text)/.test(rtf.toString('latin1', 0, KIB))) return { rtf };
  const { mode, text } = deEncapsulateSync(rtf, { decode, warn: () => undefined });
  return { rtf, [mode]: text.toString() };
}
