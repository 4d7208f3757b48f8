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
