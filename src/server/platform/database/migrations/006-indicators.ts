import type { Kysely } from 'kysely';
import { belongsTo, required } from './columns';

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('file_indicators')
    .addColumn('file_id', 'bigint', belongsTo('files'))
    .addColumn('position', 'integer', required)
    .addColumn('kind', 'text', required)
    .addColumn('value', 'text', required)
    .addPrimaryKeyConstraint('file_indicators_key', ['file_id', 'position'])
    .execute();
}
