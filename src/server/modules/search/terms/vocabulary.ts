// How values become terms, the same for a file and for a query. Stored entries hold these
// terms, so a change here needs a migration that indexes every file again.
import { DAY } from '../../../platform/time';
import { Scale, type Clause } from './scale';

const TRIGRAM = 3;
const MOST_TRIGRAMS_ASKED = 12;
const SIZE_CLASSES_PER_DOUBLING = 8;

export const DETECTIONS = new Scale('detections', 2);
export const SIZES = new Scale('size', 3);
export const DAYS = new Scale('day', 5);

/** Someone first saw the file later than it was first stored, so its id does not tell its place by date. */
export const SEEN_LATE = 'late';

type Kind = 'audience' | 'status' | 'tag' | 'type' | 'bytes' | 'domain' | 'ip' | 'imphash';
type TextKind = 'name' | 'threat' | 'url';

export const term = (kind: Kind, value: string | number): string => `${kind}:${value}`;

export const sizeClass = (bytes: number): number =>
  Math.floor(Math.log2(bytes + 1) * SIZE_CLASSES_PER_DOUBLING);

export const dayNumber = (time: string): number => Math.floor(Date.parse(time) / DAY);

export const wordsOf = (text: string): string[] => text.toLowerCase().split(' ').filter(Boolean);

/** `a.example.org`, `example.org` and `org`. */
export const domainAndParents = (domain: string): string[] =>
  domain.split('.').map((_, index, labels) => labels.slice(index).join('.'));

export const trigramsOf = (kind: TextKind, text: string): string[] =>
  Array.from({ length: text.length - TRIGRAM + 1 }, (_, at) => `${kind}:${text.slice(at, at + TRIGRAM)}`);

/** What a text must have in order to hold `part`. Nothing, for a part of one or two characters. */
export function holding(kind: TextKind, part: string): Clause[] {
  const trigrams = trigramsOf(kind, part);
  // Neighbours are in nearly the same files, so every other one narrows as well for half the reading.
  const step = Math.max(2, Math.ceil(trigrams.length / MOST_TRIGRAMS_ASKED));
  const isAsked = (index: number): boolean => index === 0 || (trigrams.length - 1 - index) % step === 0;
  return trigrams.filter((_, index) => isAsked(index)).map((one) => [one]);
}
