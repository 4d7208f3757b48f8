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
