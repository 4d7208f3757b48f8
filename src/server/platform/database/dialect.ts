import { sql, SqliteAdapter, type Kysely, type RawBuilder, type SqlBool } from 'kysely';

export const isSqlite = <DB>(db: Kysely<DB>): boolean => db.getExecutor().adapter instanceof SqliteAdapter;

/**
 * A list for PostgreSQL that its planner cannot look into. It then takes the list for short and uses the index.
 * Seeing a thousand values it reads the whole table instead, which takes ten to a thousand times as long.
 */
export const unseenList = (values: string[] | number[], type: 'text' | 'bigint'): RawBuilder<unknown> =>
  sql`(select ${values}::${sql.raw(type)}[])::${sql.raw(type)}[]`;

/** `column in (values)` with one parameter, so that a long list costs no time to parse. The list may be empty. */
export const among = <DB>(
  db: Kysely<DB>,
  column: string,
  values: string[] | number[],
): RawBuilder<SqlBool> =>
  values.length === 0
    ? sql`false`
    : isSqlite(db)
      ? sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`
      : sql`${sql.ref(column)} = any(${unseenList(values, typeof values[0] === 'number' ? 'bigint' : 'text')})`;

/** Makes other concurrent transactions wait for this row until ours ends. On SQLite none runs meanwhile. */
export async function lockRow<DB>(db: Kysely<DB>, table: keyof DB & string, id: number): Promise<void> {
  if (!isSqlite(db))
    await sql`select 1 from ${sql.table(table)} where id = ${id} for no key update`.execute(db);
}
