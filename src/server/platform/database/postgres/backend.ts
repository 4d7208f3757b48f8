import { Kysely, sql } from 'kysely';
import type { Pool, PoolClient } from 'pg';
import { messageOf, Unreachable } from '../../errors';
import { MINUTE, SECOND } from '../../time';
import type { Backend } from '../backend';
import type { Tables } from '../tables';
import { followClock } from './clock';
import { Dialect } from './dialect';
import { NotifyRelay } from './relay';

const MAX_CONNECTIONS = 10;
/** The advisory lock by which transactions take turns: "assay" in ASCII. */
const TURN_LOCK = 0x6173736179;
// A machine that dies in a transaction must not hold up the others until TCP notices.
const MAX_IDLE_IN_TRANSACTION_MS = MINUTE;

const ignore = (): void => {};

async function createPool(url: string): Promise<Pool> {
  const { default: pg } = await import('pg');
  // Values come back as SQLite gives them: counts and ids as numbers, truth as 1 or 0.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  types.setTypeParser(pg.types.builtins.BOOL, (text) => (text === 't' ? 1 : 0));

  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: MAX_CONNECTIONS,
    fallback_application_name: 'assay',
    connectionTimeoutMillis: 30 * SECOND,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10 * SECOND,
  });
  // A broken connection fails its query and leaves the pool. Unheard, its error would also end the process.
  return pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
}

/** Loads the driver, which an installation on SQLite never pays for. */
export async function postgresBackend(url: string): Promise<Backend> {
  const pool = await createPool(url);
  const connect = (): Promise<PoolClient> =>
    pool.connect().catch((error: unknown) => {
      throw new Unreachable('database', messageOf(error));
    });
  const kysely = new Kysely<Tables>({ dialect: new Dialect({ pool: { connect, end: () => pool.end() } }) });
  const { protocol, host, pathname } = new URL(url);

  return {
    dialect: 'postgres',
    place: `${protocol}//${host}${pathname}`,
    kysely,

    async takeTurn(transaction, isConcurrent) {
      const lock = sql.raw(isConcurrent ? 'pg_advisory_xact_lock_shared' : 'pg_advisory_xact_lock');
      await sql`select ${lock}(${TURN_LOCK}),
        set_config('idle_in_transaction_session_timeout', ${MAX_IDLE_IN_TRANSACTION_MS}, true)`.execute(
        transaction,
      );
    },

    async tableNames(db) {
      const { rows } = await sql<{ name: string }>`
        select relname as name from pg_class
        where relkind = 'r' and relnamespace = current_schema()::regnamespace order by oid`.execute(db);
      return rows.map(({ name }) => name);
    },

    async openRelay(onText, log) {
      const relay = new NotifyRelay(pool, onText, log);
      const stopFollowing = await followClock(kysely, log);
      await relay.listen();
      return { send: (text) => relay.send(text), close: () => relay.close().finally(stopFollowing) };
    },
  };
}
