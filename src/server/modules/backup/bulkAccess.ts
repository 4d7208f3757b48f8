import type { Sql } from '../../platform/database/backend';

export type Row = Record<string, string | number | null>;

/** Reading and filling whole tables, in one database's own SQL. */
export interface BulkAccess {
  /** Starts a transaction that sees the database as it is now, and holds up no writer. */
  beginSnapshot(db: Sql): Promise<void>;
  rowsOf(db: Sql, table: string): AsyncIterable<Row>;
  counters(db: Sql): Promise<Record<string, number>>;

  /** True when no other process has the database open. */
  isUnused(db: Sql): Promise<boolean>;
  /** Inside a transaction: lets `load` insert rows in any order, and checks their references afterwards. */
  loading(db: Sql, load: () => Promise<void>): Promise<void>;
  insert(db: Sql, table: string, rows: Row[]): Promise<void>;
  setCounter(db: Sql, table: string, lastId: number): Promise<void>;
}
