import { sql } from 'kysely';
import type { BulkAccess, Row } from './bulkAccess';

const ROWS_PER_FETCH = 200;

// Copying files can keep the transaction waiting for hours.
const WAIT_FOR_EVER = sql`select set_config('idle_in_transaction_session_timeout', '0', true),
  set_config('statement_timeout', '0', true)`;

export const POSTGRES_ACCESS: BulkAccess = {
  async beginSnapshot(db) {
    await sql`begin isolation level repeatable read read only`.execute(db);
    await WAIT_FOR_EVER.execute(db);
  },

  async *rowsOf(db, table) {
    await sql`declare dump no scroll cursor for select * from ${sql.id(table)}`.execute(db);
    for (;;) {
      const { rows } = await sql<Row>`fetch ${sql.lit(ROWS_PER_FETCH)} from dump`.execute(db);
      if (rows.length === 0) break;
      yield* rows;
    }
    await sql`close dump`.execute(db);
  },

  async counters(db) {
    const { rows } = await sql<{ name: string; last_value: number }>`
      select substring(sequencename from '(.*)_id_seq') as name, last_value from pg_sequences
      where schemaname = current_schema() and last_value is not null`.execute(db);
    return Object.fromEntries(rows.map(({ name, last_value }) => [name, last_value]));
  },

  async isUnused(db) {
    const { rows } = await sql`
      select 1 from pg_stat_activity
      where datname = current_database() and pid <> pg_backend_pid()
        and application_name = current_setting('application_name')`.execute(db);
    return rows.length === 0;
  },

  // Only a superuser may switch the checks off, but an owner may drop them and add them again.
  async loading(db, load) {
    await WAIT_FOR_EVER.execute(db);
    const { rows: references } = await sql<{ owner: string; name: string; definition: string }>`
      select relname as owner, conname as name, pg_get_constraintdef(pg_constraint.oid) as definition
      from pg_constraint join pg_class on pg_class.oid = conrelid
      where contype = 'f' and connamespace = current_schema()::regnamespace`.execute(db);
    for (const { owner, name } of references)
      await sql`alter table ${sql.id(owner)} drop constraint ${sql.id(name)}`.execute(db);
    await load();
    for (const { owner, name, definition } of references)
      await sql`alter table ${sql.id(owner)} add constraint ${sql.id(name)} ${sql.raw(definition)}`.execute(
        db,
      );
    await sql`analyze (skip_locked)`.execute(db);
  },

  async setCounter(db, table, lastId) {
    if (lastId > 0) await sql`select setval(pg_get_serial_sequence(${table}, 'id'), ${lastId})`.execute(db);
  },
};
