import { normalizeHash } from '../paths';
import { readBounded, splitList, textModifier, type Modifier, type ReadValue } from './modifierKinds';
import { MORE_MODIFIERS } from './moreModifiers';

const readDetections = readBounded('detections', (text) => (/^\d{1,6}$/.test(text) ? Number(text) : null));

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
  ['identity', textModifier('identity', 'part of a threat name')],
  ['date_after', dayModifier('date_after')],
  ['date_before', dayModifier('date_before')],
  ...MORE_MODIFIERS,
]);

export function findModifier(name: string, features: readonly string[]): Modifier | undefined {
  const modifier = MODIFIERS.get(name);
  return modifier?.needs && !features.includes(modifier.needs) ? undefined : modifier;
}
