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

/** Like `decodeText`, but throws for a file that is not text, where a search of it would silently find nothing. */
export function readTextFile(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  // A PDF's own identifiers look like MD5s, while the hashes on its pages are compressed.
  if (!text.includes('\0') && !text.startsWith('%PDF-')) return text;
  throw new Error(
    'This is not a text file. Save a workbook as CSV, or copy the text out of a document and paste it.',
  );
}
