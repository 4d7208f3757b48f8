import type { Listing } from '../lib/loadable';

/** Reads a `{results, count}` answer. */
export function readListing<Item, Row>(
  { results, count }: { results?: Item[] | null; count?: number | null },
  readRow: (item: Item) => Row,
): Listing<Row> {
  const rows = (results ?? []).map((item) => readRow(item));
  return { rows, totalCount: count ?? rows.length };
}
