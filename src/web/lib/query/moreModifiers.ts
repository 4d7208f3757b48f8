import { isSsdeep, isTlsh, parseHash } from '../../../contract/hashes';
import { GIB, KIB, MIB } from '../../../contract/limits';
import type { MalwareStatus } from '../../../contract/schemas/files';
import { readBounded, splitList, textModifier, type Modifier, type ReadValue } from './modifierKinds';

const STATUSES: MalwareStatus[] = ['malicious', 'suspicious', 'clean', 'none'];
// The units in which the dashboard shows sizes, so that `kb` and `kib` are the same.
const BYTES_IN: Record<string, number> = { k: KIB, m: MIB, g: GIB };

function readBytes(text: string): number | null {
  const match = /^(\d+)b?$|^(\d+(?:\.\d+)?) ?([kmg])(?:i?b)?$/.exec(text.toLowerCase());
  const bytes = Math.round(Number(match?.[1] ?? match?.[2]) * (BYTES_IN[match?.[3] ?? ''] ?? 1));
  return Number.isSafeInteger(bytes) ? bytes : null;
}

/** A list counts only when every word of it does: a part of it would pass for the whole. */
const readAnyOf =
  (filter: 'status' | 'imphash', isValid: (word: string) => boolean): ReadValue =>
  (value) => {
    const words = splitList(value.toLowerCase());
    return words.length > 0 && words.every(isValid) ? { [filter]: words } : null;
  };

const ENTRIES: Record<string, Modifier> = {
  name: textModifier('name', 'part of a file name'),
  type: textModifier('type', 'a file type, such as pdf'),
  size: { read: readBounded('size', readBytes), expects: 'a size, such as 4096, +2mb or -500kb' },
  status: {
    read: readAnyOf('status', (word) => STATUSES.some((status) => status === word)),
    expects: 'malicious, suspicious, clean or none',
  },
  imphash: {
    read: readAnyOf('imphash', (word) => parseHash(word)?.kind === 'md5'),
    expects: '32 hexadecimal digits',
  },
  tlsh: { read: (tlsh) => (isTlsh(tlsh) ? { tlsh } : null), expects: 'a whole TLSH digest' },
  ssdeep: { read: (ssdeep) => (isSsdeep(ssdeep) ? { ssdeep } : null), expects: 'a whole ssdeep digest' },
  domain: textModifier('domain', 'a domain'),
  url: textModifier('url', 'part of a URL'),
  ip: textModifier('ip', 'an IP address'),
};

export const MORE_MODIFIERS = Object.entries(ENTRIES).map(([name, modifier]): [string, Modifier] => [
  name,
  { ...modifier, needs: 'more-modifiers' },
]);
