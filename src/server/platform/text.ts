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

/** Shows line breaks, control characters and direction overrides as marks, so that hostile text stays on its line. */
export const withVisibleMarks = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (mark) => `[U+${mark.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]`,
  );

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** One spelling for texts that differ only in letter case, or in how their accents are encoded. */
export const foldCase = (text: string): string => text.toLowerCase().replaceAll('ς', 'σ').normalize();
