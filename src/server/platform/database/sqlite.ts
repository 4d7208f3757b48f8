import BetterSqlite3 from 'better-sqlite3';
import {
  Kysely,
  sql,
  SqliteAdapter,
  SqliteDriver,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type Dialect,
  type SqliteDatabase,
  type SqliteStatement,
} from 'kysely';
import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../errors';
import { SharedFlush } from '../sharedFlush';
import { SECOND } from '../time';
import { storable, type Backend } from './backend';
import type { Tables } from './tables';

const CACHED_STATEMENTS = 500;
// Each upload rewrites the same few index pages, and a checkpoint copies each only once.
const CHECKPOINT_PAGES = 4000;
// A search in a large store reads thousands of scattered pages. Mapped, each costs no system call and no copy.
const MAPPED_BYTES = 2 ** 31;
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

function prepare(connection: BetterSqlite3.Database, text: string, onWrite: () => void): SqliteStatement {
  // A plain `begin` fails on its first write if the command line wrote meanwhile; `immediate` waits its turn.
  const statement = connection.prepare(text === 'begin' ? 'begin immediate' : text);
  const bound = (values: readonly unknown[]): unknown[] => {
    if (!statement.readonly) onWrite();
    return values.map(storable);
  };
  return {
    reader: statement.reader,
    all: (values) => statement.all(bound(values)),
    run: (values) => statement.run(bound(values)),
    iterate: (values) => statement.iterate(bound(values)),
  };
}

async function connect(file: string, onWrite: () => void): Promise<SqliteDatabase> {
  const connection = new BetterSqlite3(file, { timeout: BUSY_TIMEOUT_MS });
  await useWriteAheadLog(connection);
  // SQLite flushes at checkpoints, and DurableDriver after each commit.
  connection.pragma('synchronous = NORMAL');
  connection.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  connection.pragma(`mmap_size = ${MAPPED_BYTES}`);
  connection.pragma('foreign_keys = ON');

  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => connection.close(),
    prepare(asked) {
      // On a full disk SQLite rolls back by itself, and the error of a second rollback would hide that cause.
      const text = asked === 'rollback' && !connection.inTransaction ? 'select 1' : asked;
      if (statements.size > CACHED_STATEMENTS) statements.clear();
      const statement = statements.get(text) ?? prepare(connection, text, onWrite);
      statements.set(text, statement);
      return statement;
    },
  };
}

/**
 * A write returns once it would survive a power cut, as with `synchronous = FULL`. But that setting waits for the disk
 * on the server's only thread, once for each commit. Here the connection serves others meanwhile, and commits share a flush.
 */
class DurableDriver extends SqliteDriver {
  private readonly log: SharedFlush;
  private hasWritten = false;

  constructor(file: string) {
    super({ database: () => connect(file, () => (this.hasWritten = true)) });
    this.log = new SharedFlush(`${file}-wal`);
  }

  override async releaseConnection(): Promise<void> {
    const flushed = this.hasWritten ? this.log.flush() : undefined;
    this.hasWritten = false;
    await Promise.all([super.releaseConnection(), flushed]);
  }

  override async destroy(): Promise<void> {
    await this.log.close();
    await super.destroy();
  }
}

const dialectFor = (file: string): Dialect => ({
  createDriver: () => new DurableDriver(file),
  createAdapter: () => new SqliteAdapter(),
  createQueryCompiler: () => new SqliteQueryCompiler(),
  createIntrospector: (db) => new SqliteIntrospector(db),
});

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
  kysely: new Kysely<Tables>({ dialect: dialectFor(file) }),
  async tableNames(db) {
    const { rows } = await sql<{ name: string }>`
      select name from sqlite_schema join pragma_table_list as list using (name)
      where list.type = 'table' and name not glob 'sqlite_*' order by sqlite_schema.rowid`.execute(db);
    return rows.map(({ name }) => name);
  },
  keepSnapshot: (nextMigration) => copyTo(`${file}.before-${nextMigration}`, file),
});
