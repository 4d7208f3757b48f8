import { sql, type RawBuilder, type SqlBool } from 'kysely';

/** True where the column has the text somewhere in it, in any letter case. `%` and `_` are only themselves. */
export const contains = (column: string, text: string): RawBuilder<SqlBool> =>
  sql`lower(${sql.ref(column)}) like ${`%${text.toLowerCase().replace(/[!%_]/g, '!$&')}%`} escape '!'`;
