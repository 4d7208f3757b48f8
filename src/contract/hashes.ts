export type HashKind = 'md5' | 'sha1' | 'sha256';

export interface Hash {
  kind: HashKind;
  value: string;
}

const KIND_BY_LENGTH: Record<number, HashKind> = { 32: 'md5', 40: 'sha1', 64: 'sha256' };

// What comes along when a hash is copied from a mail, a PDF or a chat: spaces, quotes, invisible characters.
const PASTE_DEBRIS = /[\s"'`\p{Pi}\p{Pf}„‚\p{Cf}]/gu;

/** Reads an MD5, SHA-1 or SHA-256 however it was pasted; null for anything else. */
export function parseHash(text: string): Hash | null {
  const value = text.replace(PASTE_DEBRIS, '').toLowerCase();
  const kind = KIND_BY_LENGTH[value.length];
  return kind && /^[0-9a-f]+$/.test(value) ? { kind, value } : null;
}

/** Every MD5, SHA-1 and SHA-256 in a text, in the order found, each once. */
export function findHashes(text: string): Hash[] {
  // A URL's `%3D` and a JSON string's `\u003d` must not lend their digits to the hash after them.
  const plain = text.replace(/\p{Cf}/gu, '').replace(/%(2[02f]|3[ad])|\\u[\da-f]{4}/gi, ' ');
  const runs = new Set(plain.toLowerCase().match(/[\da-f]{32,}/g));
  return [...runs].flatMap((run) => parseHash(run) ?? []);
}

/** In either letter case, with or without `T1`. */
export const isTlsh = (text: string): boolean => /^(t1)?[\da-f]{70}$/i.test(text);

export const isSsdeep = (text: string): boolean => /^\d+:[\w+/]{0,64}:[\w+/]{0,64}$/.test(text);
