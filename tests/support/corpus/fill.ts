import { indexFiles } from '../../../src/server/modules/search/indexing';
import type { Database } from '../../../src/server/platform/database/database';
import type { Assay } from '../assay';
import { digestsOf } from './digests';
import { corpusFile, ENGINES, hashOf, OWNERS, type CorpusFile } from './files';

const BATCH = 1000;
const SCANNED_AT = '2025-01-02T00:00:00.000Z';

const ROWS_OF = {
  files: ({ id, size, file_type, mime_type, imphash, status, threats, kinship }: CorpusFile) => ({
    ...{ id, size, file_type, mime_type, imphash, status, ...digestsOf(kinship, id) },
    ...{ md5: hashOf('md5', id), sha1: hashOf('sha1', id), sha256: hashOf('sha256', id) },
    ...{ has_bytes: 0, received_at: SCANNED_AT, scanned_at: SCANNED_AT },
    ...{ engines_detected: threats.length, engines_finished: ENGINES.length },
  }),
  listings: ({ id, listings }: CorpusFile) =>
    listings.map(({ audience, first_seen, names }) => ({
      ...{ file_id: id, audience, first_seen, last_seen: first_seen, origin: 'Upload', is_withheld: 0 },
      ...{
        name: names[0],
        searchable_names: names.join('\n'),
        is_private: +(audience > 0 && names.length === 1),
      },
    })),
  sightings: ({ id, listings }: CorpusFile) =>
    listings.map(({ audience, first_seen, names }) => ({
      ...{
        file_id: id,
        upload_id: `corpus-${audience}`,
        name: names[0],
        origin: 'Upload',
        seen_at: first_seen,
      },
    })),
  scan_results: ({ id, threats }: CorpusFile) =>
    ENGINES.map((engine, index) => ({
      ...{ file_id: id, engine, findings: '[]', scanned_at: SCANNED_AT },
      ...{ threat: threats[index] ?? '', searchable_threats: threats[index]?.toLowerCase() ?? '' },
    })),
  file_tags: ({ id, tags }: CorpusFile) => tags.map((tag) => ({ file_id: id, tag })),
  file_indicators: ({ id, indicators }: CorpusFile) =>
    indicators.map((indicator, position) => ({ file_id: id, position, ...indicator })),
};

export const ownerEmail = (id: number) => `owner${id}@example.org`;

/** Makes the accounts 1 to `OWNERS`, in a store that has none yet. */
export async function addOwners(assay: Assay) {
  const owners = [];
  for (let id = 1; id <= OWNERS; id++) owners.push(await assay.account('analyst', ownerEmail(id)));
  return owners;
}

/** Writes the records of `count` files into a store that has its owners, and no file yet. */
export async function fillStore(database: Database, count: number, onProgress = (_done: number) => {}) {
  const insert = async (table, rows) =>
    rows.length > 0 && database.sql.insertInto(table).values(rows).execute();
  const uploads = Array.from({ length: OWNERS + 1 }, (_, audience) => ({
    ...{ id: `corpus-${audience}`, account_id: audience || 1, name: 'corpus', created_at: SCANNED_AT },
    ...{ is_private: +(audience > 0), is_withheld: 0 },
  }));
  await insert('uploads', uploads);

  for (let done = 0; done < count; onProgress(done)) {
    const ids = Array.from({ length: Math.min(BATCH, count - done) }, () => ++done);
    const files = ids.map((id) => corpusFile(id, count));
    await database.transaction(async () => {
      for (const [table, rowsOf] of Object.entries(ROWS_OF)) await insert(table, files.flatMap(rowsOf));
      await indexFiles(database, ids);
    });
  }
}
