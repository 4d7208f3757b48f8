import BetterSqlite3 from 'better-sqlite3';
import { Kysely, sql, SqliteDialect, type SqliteDatabase, type SqliteStatement } from 'kysely';
import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../errors';
import { SECOND } from '../time';
import { storable, type Backend } from './backend';
import type { Tables } from './tables';

const CACHED_STATEMENTS = 500;
const BUSY_TIMEOUT_MS = 30 * SECOND;
const BUSY_PAUSE_MS = 50;

// SQLite does not wait for the lock that this takes, which processes that start together all want.
async function useWriteAheadLog(connection: BetterSqlite3.Database): Promise<void> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      return void connection.pragma('journal_mode = WAL');
    } catch (error) {
      if (codeOf(error) !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
      await sleep(BUSY_PAUSE_MS);
    }
  }
}

function prepare(connection: BetterSqlite3.Database, text: string): SqliteStatement {
  // A plain `begin` fails on its first write if the command line wrote meanwhile; `immediate` waits its turn.
  const statement = connection.prepare(text === 'begin' ? 'begin immediate' : text);
  return {
    reader: statement.reader,
    all: (values) => statement.all(values.map(storable)),
    run: (values) => statement.run(values.map(storable)),
    iterate: (values) => statement.iterate(values.map(storable)),
  };
}

async function connect(file: string): Promise<SqliteDatabase> {
  const connection = new BetterSqlite3(file, { timeout: BUSY_TIMEOUT_MS });
  await useWriteAheadLog(connection);
  // An acknowledged upload must survive a power cut.
  connection.pragma('synchronous = FULL');
  connection.pragma('foreign_keys = ON');

  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => connection.close(),
    prepare(text) {
      if (statements.size > CACHED_STATEMENTS) statements.clear();
      const statement = statements.get(text) ?? prepare(connection, text);
      statements.set(text, statement);
      return statement;
    },
  };
}

async function copyTo(snapshot: string, file: string): Promise<void> {
  await rm(snapshot, { force: true });
  // A connection of its own: the main one holds the write lock, and cannot do this inside its transaction.
  const reader = new BetterSqlite3(file, { readonly: true });
  try {
    reader.prepare('vacuum into ?').run(snapshot);
  } finally {
    reader.close();
  }
}

export const sqliteBackend = (file: string): Backend => ({
  dialect: 'sqlite',
  place: file,
  kysely: new Kysely<Tables>({ dialect: new SqliteDialect({ database: () => connect(file) }) }),
  async tableNames(db) {
    const { rows } = await sql<{ name: string }>`
      select name from sqlite_schema join pragma_table_list as list using (name)
      where list.type = 'table' and name not glob 'sqlite_*' order by sqlite_schema.rowid`.execute(db);
    return rows.map(({ name }) => name);
  },
  keepSnapshot: (nextMigration) => copyTo(`${file}.before-${nextMigration}`, file),
});
