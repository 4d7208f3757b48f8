import { Type, type Static } from '@sinclair/typebox';
import { Day, HashListing, PageQuery } from './common';
import { FileRow } from './files';

const Count = Type.Integer({ minimum: 0, maximum: 1_000_000 });

export const SearchFilters = Type.Partial(
  Type.Object({
    hash: Type.Array(Type.String(), { description: 'Any of these' }),
    tag: Type.Array(Type.String(), { maxItems: 50, description: 'All of these' }),
    identity: Type.Array(Type.String(), { maxItems: 10, description: 'Part of a threat name; all of these' }),
    detections: Count,
    detections__gte: Count,
    detections__lte: Count,
    date_after: Day,
    date_before: Day,
  }),
);
export type SearchFilters = Static<typeof SearchFilters>;

export const SearchQuery = Type.Composite([SearchFilters, PageQuery]);
export type SearchQuery = Static<typeof SearchQuery>;

export const ListedHash = Type.Object({ hash: Type.String(), lists: Type.Array(HashListing) });
export type ListedHash = Static<typeof ListedHash>;

export const SearchResults = Type.Object({
  results: Type.Array(FileRow),
  count: Type.Integer(),
  listed: Type.Optional(
    Type.Array(ListedHash, {
      description: 'Hashes searched for that are on a list, and were never uploaded',
    }),
  ),
});
export type SearchResults = Static<typeof SearchResults>;

export const HistoryItem = Type.Object({ file: FileRow });
export type HistoryItem = Static<typeof HistoryItem>;
