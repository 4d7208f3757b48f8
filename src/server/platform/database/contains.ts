import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely';

type Wildcard = '%' | '';

/** `like` in any letter case, with wildcards only at the ends: within the text, `%` and `_` are only themselves. */
export function like(
  subject: Expression<unknown>,
  before: Wildcard,
  text: string,
  after: Wildcard,
): RawBuilder<SqlBool> {
  const wanted = text.toLowerCase();
  // Both databases lower ASCII alone. Of the other letters, only those that are looked for matter.
  const lowered = [...new Set(wanted.match(/(?![a-z])\p{Ll}/gu))]
    .filter((letter) => [...letter.toUpperCase()].length === 1)
    .reduce(
      (value, letter) => sql`replace(${value}, ${letter.toUpperCase()}, ${letter})`,
      sql`lower(${subject})`,
    );
  return sql`${lowered} like ${before + wanted.replace(/[!%_]/g, '!$&') + after} escape '!'`;
}

/** True where the column has the text somewhere in it. */
export const contains = (column: string, text: string): RawBuilder<SqlBool> =>
  like(sql.ref(column), '%', text, '%');
