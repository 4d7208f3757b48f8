import { parseHash } from '../../../contract/hashes';
import { MAX_SEARCH_HASHES } from '../../../contract/limits';
import type { SearchFilters } from '../../../contract/schemas/search';
import { findModifier } from './modifiers';
import { splitTerms, type Term } from './terms';

/** A part of the query that the search does not apply. */
export interface IgnoredTerm {
  text: string;
  reason: string;
}

export type ParsedQuery = { ignored: IgnoredTerm[] } & (
  { kind: 'empty' } | { kind: 'invalid'; message: string } | { kind: 'valid'; filters: SearchFilters }
);

const INVALID_QUERY = 'You entered an invalid query';

const tooManyHashes = (count: number): string =>
  `A search takes at most ${MAX_SEARCH_HASHES} hashes, and this one has ${count}.`;

/** The term's filters, or the reason why it has none. */
function readTerm({ name, value }: Term, features: readonly string[]): SearchFilters | string {
  if (name === null) {
    const hash = parseHash(value);
    return hash ? { hash: [hash.value] } : 'not a hash or a modifier';
  }
  const modifier = findModifier(name, features);
  if (!modifier) return 'unknown modifier';
  return modifier.read(value.replace(/,+$/, '')) ?? `expected ${modifier.expects}`;
}

export function parseQuery(query: string, features: readonly string[] = []): ParsedQuery {
  if (query.trim() === '') return { kind: 'empty', ignored: [] };

  const found: Record<string, string[] | string | number> = {};
  const ignored: IgnoredTerm[] = [];
  for (const term of splitTerms(query)) {
    const text = term.name === null ? term.value : `${term.name}:${term.value}`;
    const outcome = readTerm(term, features);
    if (typeof outcome === 'string') {
      ignored.push({ text, reason: outcome });
      continue;
    }
    for (const [key, value] of Object.entries(outcome)) {
      const earlier = found[key];
      if (Array.isArray(value)) found[key] = [...new Set([earlier ?? [], value].flat() as string[])];
      else if (earlier === undefined || earlier === value) found[key] = value;
      else ignored.push({ text, reason: 'given twice; the first one counts' });
    }
  }

  const filters: SearchFilters = found;
  const hashCount = filters.hash?.length ?? 0;
  if (hashCount > MAX_SEARCH_HASHES) return { kind: 'invalid', message: tooManyHashes(hashCount), ignored };
  if (Object.keys(filters).length === 0) return { kind: 'invalid', message: INVALID_QUERY, ignored };
  return { kind: 'valid', filters, ignored };
}
