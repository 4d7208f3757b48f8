/** Tells UTF-16 without a byte order mark by its zero bytes. */
function guessUtf16(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (bytes[0] !== 0 && bytes[1] === 0) return 'utf-16le';
  return bytes[0] === 0 && bytes[1] !== 0 ? 'utf-16be' : undefined;
}

/** Reads text however an editor, a shell or a spreadsheet saved it. Lines end in `\n`. */
export function decodeText(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder(guessUtf16(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder(guessUtf16(bytes) ?? 'windows-1252').decode(bytes);
  }
  return text.replace(/\r+\n|\r/g, '\n');
}
