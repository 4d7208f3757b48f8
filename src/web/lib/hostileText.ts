// Control characters, direction overrides, zero-width and blank-looking characters: all that can disguise a name.
const INVISIBLE = /([\p{Cc}\p{Cf}\p{Zl}\p{Zp}\u115F\u1160\u2800\u3164\uFFA0])/u;
const EXTENSION = /\.[^.]{1,20}$/u;

export interface TextPart {
  text: string;
  /** `text` is the code point of an invisible character, such as `U+202E`. */
  isMark: boolean;
}

const codePointOf = (character: string): string =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;

export const splitInvisible = (text: string): TextPart[] =>
  text
    .split(INVISIBLE)
    .map((part, index) =>
      index % 2 === 1 ? { text: codePointOf(part), isMark: true } : { text: part, isMark: false },
    )
    .filter((part) => part.text !== '');

/** For where only plain text fits, such as a tooltip or a toast. */
export const revealInvisible = (text: string): string =>
  splitInvisible(text)
    .map((part) => (part.isMark ? `[${part.text}]` : part.text))
    .join('');

export function splitExtension(name: string): [stem: string, extension: string] {
  const start = name.search(EXTENSION);
  return start > 0 ? [name.slice(0, start), name.slice(start)] : [name, ''];
}
