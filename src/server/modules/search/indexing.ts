import type { Kysely } from 'kysely';
import type { Database } from '../../platform/database/database';
import { among, isSqlite } from '../../platform/database/dialect';
import { rowsByFile } from '../../platform/database/rowsByFile';
import type { Tables } from '../../platform/database/tables';
import { entryText } from './termIndex';
import { termsOf, type Searchable } from './terms/termsOf';

async function readSearchable(sql: Kysely<Tables>, fileIds: number[]): Promise<Searchable[]> {
  const files = await sql
    .selectFrom('files')
    .leftJoin('search_entries', 'file_id', 'id')
    .selectAll('files')
    .select('listed_since')
    .where(among(sql, 'id', fileIds))
    // Else, of two changes at once, the later entry could lack the other's terms.
    .$if(!isSqlite(sql), (query) => query.forNoKeyUpdate('files'))
    .orderBy('id')
    .execute();
  const ofFiles = among(sql, 'file_id', fileIds);
  const listings = await rowsByFile(sql.selectFrom('listings').selectAll().where(ofFiles));
  const tags = await rowsByFile(
    sql
      .selectFrom('file_tags')
      .select(['file_id', 'tag'])
      .where(ofFiles)
      .union(sql.selectFrom('analyst_tags').select(['file_id', 'tag']).where(ofFiles)),
  );
  const results = await rowsByFile(
    sql.selectFrom('scan_results').select(['file_id', 'searchable_threats']).where(ofFiles),
  );
  const indicators = await rowsByFile(
    sql.selectFrom('file_indicators').select(['file_id', 'kind', 'value']).where(ofFiles),
  );

  return files.flatMap(({ listed_since, ...file }) => {
    const dates = listings(file.id).map(({ first_seen }) => first_seen);
    const [listedSince] = dates.concat(listed_since ?? []).sort();
    if (!listedSince) return [];
    return {
      file,
      listedSince,
      listings: listings(file.id),
      tags: tags(file.id).map(({ tag }) => tag),
      threats: results(file.id).map(({ searchable_threats }) => searchable_threats),
      indicators: indicators(file.id),
    };
  });
}

/** Brings the search index up to date with these files. Must follow every change to what a search can ask for. */
export const indexFiles = (database: Database, fileIds: number[]): Promise<void> =>
  database.transaction(async () => {
    const entries = (await readSearchable(database.sql, fileIds)).map((searchable) => ({
      file_id: searchable.file.id,
      listed_since: searchable.listedSince,
      terms: entryText(searchable.file.id, termsOf(searchable)),
    }));
    if (entries.length === 0) return;
    await database.sql
      .insertInto('search_entries')
      .values(entries)
      .onConflict((conflict) =>
        conflict
          .column('file_id')
          .doUpdateSet((eb) => ({ terms: eb.ref('excluded.terms') }))
          .whereRef('search_entries.terms', '<>', 'excluded.terms'),
      )
      .execute();
  });
