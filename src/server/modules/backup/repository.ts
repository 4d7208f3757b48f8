import { sql, type Kysely } from 'kysely';
import type { Sql } from '../../platform/database/backend';
import type { Database } from '../../platform/database/database';
import { MIGRATION_TABLE } from '../../platform/database/migrate';
import type { BulkAccess, Row } from './bulkAccess';
import { POSTGRES_ACCESS } from './postgresAccess';
import { SQLITE_ACCESS } from './sqliteAccess';

/** Whole tables, whichever there are: a new one needs no change here. */
export class BackupRepository {
  private readonly access: BulkAccess;

  constructor(private readonly database: Database) {
    this.access = database.backend.dialect === 'sqlite' ? SQLITE_ACCESS : POSTGRES_ACCESS;
  }

  /** All that `read` reads is of one moment. */
  inSnapshot<T>(read: () => Promise<T>): Promise<T> {
    return this.database.onOneConnection(async () => {
      await this.access.beginSnapshot(this.db);
      return read().finally(() => sql`rollback`.execute(this.db));
    });
  }

  /** In the order of their making, which puts most before those that refer to them. */
  async tableNames(): Promise<string[]> {
    return (await this.database.backend.tableNames(this.db)).filter((name) => name !== MIGRATION_TABLE);
  }

  async rowCounts(): Promise<Record<string, number>> {
    const counts: Record<string, number> = {};
    for (const table of await this.tableNames()) {
      const query = this.anyTable.selectFrom(table).select((eb) => eb.fn.countAll<number>().as('count'));
      counts[table] = (await query.executeTakeFirstOrThrow()).count;
    }
    return counts;
  }

  rowsOf(table: string): AsyncIterable<Row> {
    return this.access.rowsOf(this.db, table);
  }

  counters(): Promise<Record<string, number>> {
    return this.access.counters(this.db);
  }

  async isEmpty(): Promise<boolean> {
    return (await this.database.backend.tableNames(this.db)).length === 0;
  }

  isUnused(): Promise<boolean> {
    return this.access.isUnused(this.db);
  }

  /** Replaces whatever the migrations put in with what `insertAll` inserts. Needs a transaction. */
  async load(counters: Record<string, number>, insertAll: () => Promise<void>): Promise<void> {
    const tables = await this.tableNames();
    await this.access.loading(this.db, async () => {
      for (const table of tables) await this.anyTable.deleteFrom(table).execute();
      await insertAll();
    });
    for (const [table, lastId] of Object.entries(counters))
      if (tables.includes(table)) await this.access.setCounter(this.db, table, lastId);
  }

  insert(table: string, rows: Row[]): Promise<void> {
    return this.access.insert(this.db, table, rows);
  }

  private get db(): Sql {
    return this.database.sql;
  }

  private get anyTable(): Kysely<Record<string, Row>> {
    return this.db as unknown as Kysely<Record<string, Row>>;
  }
}
