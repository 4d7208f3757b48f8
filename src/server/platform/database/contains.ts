import { sql, type RawBuilder, type SqlBool } from 'kysely';

/** True where the column has the text somewhere in it, in any letter case. `%` and `_` are only themselves. */
export function contains(column: string, text: string): RawBuilder<SqlBool> {
  const wanted = text.toLowerCase();
  // Both databases lower ASCII alone. Of the other letters, only those that are looked for matter.
  const lowered = [...new Set(wanted.match(/(?![a-z])\p{Ll}/gu))]
    .filter((letter) => [...letter.toUpperCase()].length === 1)
    .reduce(
      (value, letter) => sql`replace(${value}, ${letter.toUpperCase()}, ${letter})`,
      sql`lower(${sql.ref(column)})`,
    );
  return sql`${lowered} like ${`%${wanted.replace(/[!%_]/g, '!$&')}%`} escape '!'`;
}
