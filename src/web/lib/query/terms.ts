import { parseHash } from '../../../contract/hashes';
import { splitList } from './modifierKinds';
import { MODIFIERS } from './modifiers';

/** `name:value`, or a bare word, whose name is null. */
export interface Term {
  name: string | null;
  value: string;
}

const WORD = /(?:"[^"]*"?|[^\s"])+/g;
const NAMED = /^,*([a-z_]+):(.*)$/is;

const unquote = (text: string): string => text.replaceAll('"', '').trim();
const isHashList = (text: string): boolean => splitList(text).every((word) => parseHash(word));

function belongsTo({ name, value }: Term, word: string): boolean {
  if (name === null) return false;
  if (value === '') return true;
  // In `tag:packed <hash>` the hash is a hash, and in `hash:<hash> word` the word is not.
  return Boolean(MODIFIERS.get(name)?.takesList) && isHashList(word) === (name === 'hash');
}

export function splitTerms(query: string): Term[] {
  const words =
    query
      .replace(/\p{Cf}/gu, '')
      .replace(/[“”„]/g, '"')
      .match(WORD) ?? [];
  const terms: Term[] = [];
  for (const word of words) {
    const [, name, value = ''] = NAMED.exec(word) ?? [];
    const previous = terms.at(-1);
    // In `url: https://…` the scheme is not a modifier.
    const isAwaitedValue = previous?.value === '' && value.startsWith('//');
    if (name && !isAwaitedValue) {
      terms.push({ name: name.toLowerCase(), value: unquote(value) });
    } else if (previous && belongsTo(previous, word)) {
      previous.value = `${previous.value} ${unquote(word)}`.trim();
    } else {
      terms.push(...splitList(unquote(word)).map((part) => ({ name: null, value: part })));
    }
  }
  return terms;
}
