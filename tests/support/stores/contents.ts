import { buffer } from 'node:stream/consumers';
import type { Database } from '../../../src/server/platform/database/database';
import type { Environment } from '../environment';
import { digest } from '../scanning';
import { collect, withStore } from './platform';

/** Each table's rows as JSON, sorted. */
export async function tablesOf(database: Database) {
  const tables: Record<string, string[]> = {};
  for (const table of await database.backend.tableNames(database.sql)) {
    const query = database.sql.selectFrom(table as never);
    const rows = await (table === 'migrations' ? query.select('name' as never) : query.selectAll()).execute();
    tables[table] = rows.map((row) => JSON.stringify(row)).sort();
  }
  return tables;
}

/** Every row and the hash of every file of a store, read without the backup's own code. */
export const contentsOf = (env: Environment) =>
  withStore(env, async ({ database, blobs, secretKey }) => {
    const files: Record<string, string> = {};
    for (const folder of ['samples', 'archives'])
      for (const { key } of await collect(blobs.list(folder)))
        files[key] = digest('sha256', await buffer(await blobs.read(key)));
    return { tables: await tablesOf(database), files, secretKey: await secretKey.read() };
  });

export const NOTHING = { tables: {}, files: {}, secretKey: undefined };
