import type { Kysely } from 'kysely';
import type { Logger } from '../logger';
import type { Tables } from './tables';

export type Sql = Kysely<Tables>;

/** Carries short texts to the other processes on a database. One may be lost while a connection is down. */
export interface Relay {
  send(text: string): void;
  close(): Promise<void>;
}

/** All that SQLite and PostgreSQL do differently. */
export interface Backend {
  dialect: 'sqlite' | 'postgres';
  /** Where the database is, for messages. It holds no password. */
  place: string;
  kysely: Sql;
  /** Runs first in each transaction, and returns when the transaction may go on. */
  takeTurn?(transaction: Sql, isConcurrent: boolean): Promise<void>;
  /** The ordinary tables, oldest first. */
  tableNames(sql: Sql): Promise<string[]>;
  /** Leaves a copy of the database as it is before a migration. */
  keepSnapshot?(nextMigration: string): Promise<void>;
  openRelay?(onText: (text: string) => void, log: Logger): Promise<Relay>;
}

/**
 * PostgreSQL cannot store NUL, which a name inside a hostile file may hold. Both databases store its visible
 * mark instead, so that they answer alike and any backup fits either.
 */
export const storable = (value: unknown): unknown =>
  typeof value === 'string' ? value.replaceAll('\0', '\u2400') : value;
