import type { Feature } from '../../../contract/config';
import type { SearchFilters } from '../../../contract/schemas/search';
import { normalizeHash } from '../paths';

/** Turns a modifier's value into filters; null when the value is of no use. */
type ReadValue = (value: string) => SearchFilters | null;

interface Modifier {
  read: ReadValue;
  /** Said when the value is ignored. */
  expects: string;
  /** Words after the value belong to it, up to the next modifier. */
  takesList?: boolean;
  /** The modifier is known only where config.json lists this among its `features`. */
  needs?: Feature;
}

const MAX_DETECTIONS_DIGITS = 6;
const DETECTIONS = new RegExp(
  `^(?:([+-]?)(\\d{1,${MAX_DETECTIONS_DIGITS}})|(\\d{1,${MAX_DETECTIONS_DIGITS}})([+-]))$`,
);

export const splitList = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

const readDetections: ReadValue = (value) => {
  const match = DETECTIONS.exec(value);
  if (!match) return null;
  const sign = match[1] ?? match[4];
  const count = Number(match[2] ?? match[3]);
  if (sign === '+') return { detections__gte: count };
  return sign === '-' ? { detections__lte: count } : { detections: count };
};

const readList =
  (filter: 'hash' | 'tag', toItem: (word: string) => string): ReadValue =>
  (value) => {
    const items = splitList(value).map(toItem);
    return items.length > 0 ? { [filter]: items } : null;
  };

// A round trip through Date refuses 30 February. This runs on the first screen, which does without moment.
const isDay = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.slice(0, 10) === text;

const dayModifier = (filter: 'date_after' | 'date_before'): Modifier => ({
  read: (value) => (isDay(value) ? { [filter]: value } : null),
  expects: 'a date as YYYY-MM-DD',
});

export const MODIFIERS = new Map<string, Modifier>([
  ['detections', { read: readDetections, expects: 'a number, such as 5, +5 or -5' }],
  ['family', { read: readList('tag', (name) => `family:${name}`), expects: 'a name', takesList: true }],
  ['tag', { read: readList('tag', (tag) => tag), expects: 'a name', takesList: true }],
  [
    'hash',
    {
      read: readList('hash', (hash) => normalizeHash(hash).toLowerCase()),
      expects: 'an MD5, SHA-1 or SHA-256',
      takesList: true,
    },
  ],
  ['identity', { read: (name) => (name ? { identity: [name] } : null), expects: 'part of a threat name' }],
  ['date_after', dayModifier('date_after')],
  ['date_before', dayModifier('date_before')],
]);
