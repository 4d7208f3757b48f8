import { sql, type Kysely } from 'kysely';
import type { Sql } from '../../platform/database/backend';
import { codeOf } from '../../platform/errors';
import type { BulkAccess, Row } from './bulkAccess';

// Well under the limit on parameters.
const VALUES_PER_INSERT = 4000;

const withAnyTable = (db: Sql): Kysely<Record<string, Row>> => db as unknown as Kysely<Record<string, Row>>;

export const SQLITE_ACCESS: BulkAccess = {
  async beginSnapshot(db) {
    await sql`begin deferred`.execute(db);
  },

  rowsOf: (db, table) => withAnyTable(db).selectFrom(table).selectAll().stream(),

  async counters(db) {
    const { rows } = await sql<{ name: string; seq: number }>`select name, seq from sqlite_sequence`.execute(
      db,
    );
    return Object.fromEntries(rows.map(({ name, seq }) => [name, seq]));
  },

  // Every open connection holds a shared lock on the file. This one keeps the exclusive lock until it closes.
  async isUnused(db) {
    await sql`pragma busy_timeout = 0`.execute(db);
    await sql`pragma locking_mode = exclusive`.execute(db);
    try {
      await db.transaction().execute(() => Promise.resolve());
      return true;
    } catch (error) {
      if (codeOf(error) === 'SQLITE_BUSY') return false;
      throw error;
    }
  },

  async loading(db, load) {
    await sql`pragma defer_foreign_keys = on`.execute(db);
    await load();
  },

  async insert(db, table, rows) {
    const step = Math.ceil(VALUES_PER_INSERT / Object.keys(rows[0] ?? {}).length);
    for (let start = 0; start < rows.length; start += step)
      await withAnyTable(db)
        .insertInto(table)
        .values(rows.slice(start, start + step))
        .execute();
  },

  async setCounter(db, table, lastId) {
    await sql`delete from sqlite_sequence where name = ${table}`.execute(db);
    await sql`insert into sqlite_sequence values (${table}, cast(${lastId} as integer))`.execute(db);
  },
};
