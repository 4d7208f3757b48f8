import type { ColumnBuilderCallback, CreateTableBuilder, Kysely } from 'kysely';
import { isSqlite } from '../dialect';

// Migrations keep to `text`, `integer` and `bigint`, which mean the same in SQLite and in PostgreSQL.

export const required: ColumnBuilderCallback = (column) => column.notNull();
export const unique: ColumnBuilderCallback = (column) => column.notNull().unique();
export const primary: ColumnBuilderCallback = (column) => column.notNull().primaryKey();

export const defaultTo =
  (value: string | number): ColumnBuilderCallback =>
  (column) =>
    column.notNull().defaultTo(value);

/** A row that goes when its owner does. */
export const belongsTo =
  (table: string): ColumnBuilderCallback =>
  (column) =>
    column.notNull().references(`${table}.id`).onDelete('cascade');

/** A reference that empties when its target goes. */
export const mayReferTo =
  (table: string): ColumnBuilderCallback =>
  (column) =>
    column.references(`${table}.id`).onDelete('set null');

/** Starts a table whose `id` counts up and is never used again. */
export function numberedTable(db: Kysely<unknown>, name: string): CreateTableBuilder<string, 'id'> {
  const table = db.schema.createTable(name);
  return isSqlite(db)
    ? table.addColumn('id', 'integer', (column) => column.primaryKey().autoIncrement())
    : table.addColumn('id', 'bigserial', primary);
}

export const addIndex = (db: Kysely<unknown>, table: string, ...columns: string[]): Promise<void> =>
  db.schema
    .createIndex(`${table}_by_${columns.join('_')}`)
    .on(table)
    .columns(columns)
    .execute();
