export function encodingOf([first, second]: Uint8Array): string {
  // Without a byte order mark, the zero half of a first ASCII character gives UTF-16 away.
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return 'utf-8';
}

/** Reads a user's text file however their editor saved it, with `\n` for every line ending. */
export function decodeText(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder('windows-1252').decode(bytes);
  }
  return text.replace(/\r\n?/g, '\n');
}

const SAMPLE_LENGTH = 4096;
// A tenth of compressed data reads as control characters. A text may have a stray one, such as a database's NUL.
const MOST_CONTROL_SHARE = 0.05;

function isText(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controls = sample.match(/(?!\s)\p{Cc}/gu) ?? [];
  // A PDF's own identifiers look like MD5s, while the hashes on its pages are compressed.
  return controls.length <= sample.length * MOST_CONTROL_SHARE && !text.startsWith('%PDF-');
}

/** Like `decodeText`, but throws for a file in which a search would silently find nothing. */
export function readTextFile(bytes: Uint8Array): string {
  if (bytes.length === 0) throw new Error('The file is empty.');
  const text = decodeText(bytes);
  if (isText(text)) return text.replaceAll('\0', '');
  throw new Error(
    'This is not a text file. Save a workbook as CSV, or copy the text out of a document and paste it.',
  );
}
