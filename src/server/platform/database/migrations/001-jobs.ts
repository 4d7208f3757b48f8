import type { Kysely } from 'kysely';
import { addIndex, defaultTo, numberedTable, required } from './columns';

export async function up(db: Kysely<unknown>): Promise<void> {
  await numberedTable(db, 'jobs')
    .addColumn('kind', 'text', required)
    .addColumn('payload', 'text', required)
    .addColumn('lane', 'text', required)
    .addColumn('turn', 'bigint', required)
    .addColumn('starts', 'integer', defaultTo(0))
    .addColumn('failures', 'integer', defaultTo(0))
    .addColumn('is_running', 'integer', defaultTo(0))
    .addColumn('due_at', 'text', required)
    .addColumn('created_at', 'text', required)
    .execute();
  await addIndex(db, 'jobs', 'kind', 'turn', 'id');
  await addIndex(db, 'jobs', 'kind', 'lane', 'turn');
}
