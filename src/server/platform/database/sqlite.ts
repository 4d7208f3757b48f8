import BetterSqlite3 from 'better-sqlite3';
import { Kysely, sql, SqliteAdapter, SqliteDialect, type SqliteDatabase, type SqliteStatement } from 'kysely';
import { rm } from 'node:fs/promises';
import { messageOf, Refusal } from '../errors';
import { SECOND } from '../time';
import { Database } from './database';
import { migrate } from './migrate';
import type { Tables } from './tables';

const CACHED_STATEMENTS = 500;

// Kysely does not know that SQLite rolls schema changes back. With this, a killed migration leaves nothing.
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

class Dialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return new TransactionalAdapter();
  }
}

function connect(file: string): SqliteDatabase {
  const connection = new BetterSqlite3(file, { timeout: 30 * SECOND });
  connection.pragma('journal_mode = WAL');
  // An acknowledged upload must survive a power cut.
  connection.pragma('synchronous = FULL');
  connection.pragma('foreign_keys = ON');

  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => connection.close(),
    prepare(text) {
      if (statements.size > CACHED_STATEMENTS) statements.clear();
      // A plain `begin` fails on its first write if the command line wrote meanwhile; `immediate` waits its turn.
      const statement =
        statements.get(text) ?? connection.prepare(text === 'begin' ? 'begin immediate' : text);
      statements.set(text, statement);
      return statement;
    },
  };
}

/** Opens the file and brings it to this release's schema, leaving a snapshot beside it if that changes it. */
export async function openSqlite(file: string): Promise<Database> {
  const kysely = new Kysely<Tables>({
    dialect: new Dialect({ database: () => Promise.resolve(connect(file)) }),
  });
  try {
    await migrate(kysely, async (nextMigration) => {
      const snapshot = `${file}.before-${nextMigration}`;
      await rm(snapshot, { force: true });
      await sql`vacuum into ${snapshot}`.execute(kysely);
    });
  } catch (error) {
    await kysely.destroy();
    throw new Refusal(`Cannot open the database ${file}: ${messageOf(error)}`);
  }
  return new Database(kysely);
}
