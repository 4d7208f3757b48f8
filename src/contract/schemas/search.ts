import { Type, type Static, type TArray, type TString } from '@sinclair/typebox';
import { Day, HashListing, PageQuery } from './common';
import { FileRow, MalwareStatus } from './files';

const Count = Type.Integer({ minimum: 0, maximum: 1_000_000 });
const Bytes = Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER });

const Texts = (description: string): TArray<TString> =>
  Type.Array(Type.String({ maxLength: 2000 }), { maxItems: 10, description });

export const SearchFilters = Type.Partial(
  Type.Object({
    hash: Type.Array(Type.String(), { description: 'Any of these' }),
    tag: Type.Array(Type.String(), { maxItems: 50, description: 'All of these' }),
    identity: Texts('Part of a threat name; all of these'),
    detections: Count,
    detections__gte: Count,
    detections__lte: Count,
    date_after: Day,
    date_before: Day,
    name: Texts('Part of a name; all of these'),
    type: Texts('Words of the file type, or a MIME type; all of these'),
    size: Bytes,
    size__gte: Bytes,
    size__lte: Bytes,
    status: Type.Array(MalwareStatus, { maxItems: 10, description: 'Any of these' }),
    imphash: Texts('Any of these'),
    tlsh: Type.String({ description: 'This digest, or one near it' }),
    ssdeep: Type.String({ description: 'This digest, or one near it' }),
    domain: Texts('A domain in the file, or one above it; all of these'),
    url: Texts('Part of a URL in the file; all of these'),
    ip: Texts('An address in the file; all of these'),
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
