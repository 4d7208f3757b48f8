import type { SelectQueryBuilder } from 'kysely';
import type { Page, PageQuery } from '../../../contract/schemas/common';

/** One page of an ordered query, with the number of rows on all of its pages. */
export async function pageOf<DB, Table extends keyof DB, Row>(
  query: SelectQueryBuilder<DB, Table, Row>,
  { limit, offset }: PageQuery,
): Promise<Page<Row>> {
  const results = await query.limit(limit).offset(offset).execute();
  const total = await query
    .clearSelect()
    .clearOrderBy()
    .select((eb) => eb.fn.countAll().as('count'))
    .$castTo<{ count: number }>()
    .executeTakeFirstOrThrow();
  return { results, count: total.count };
}
