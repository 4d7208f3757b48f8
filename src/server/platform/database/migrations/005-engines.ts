import type { Kysely } from 'kysely';
import { belongsTo, numberedTable, primary, required } from './columns';

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('rule_packs')
    .addColumn('name', 'text', primary)
    .addColumn('source', 'text', required)
    .addColumn('digest', 'text', required)
    .addColumn('def_time', 'text', required)
    .addColumn('rule_names', 'text', required)
    .addColumn('problems', 'text', required)
    .addColumn('files', 'text', required)
    .execute();

  await db.schema.createTable('disabled_rules').addColumn('name', 'text', primary).execute();

  await numberedTable(db, 'hash_lists')
    .addColumn('name', 'text', (column) => column.unique())
    .addColumn('is_good', 'integer', required)
    .addColumn('hash_count', 'integer', required)
    .addColumn('added_at', 'text', required)
    .execute();

  await db.schema
    .createTable('listed_hashes')
    .addColumn('list_id', 'bigint', belongsTo('hash_lists'))
    .addColumn('hash', 'text', required)
    .addPrimaryKeyConstraint('listed_hashes_key', ['list_id', 'hash'])
    .execute();

  await db.schema.createTable('discovered_engines').addColumn('name', 'text', primary).execute();

  await db.schema
    .createTable('rescan_round')
    .addColumn('id', 'integer', primary)
    .addColumn('signatures', 'text', required)
    .addColumn('current_file', 'bigint')
    .execute();

  await db.schema
    .createTable('engine_totals')
    .addColumn('engine', 'text', primary)
    .addColumn('runs', 'bigint', required)
    .addColumn('failures', 'bigint', required)
    .addColumn('microseconds', 'bigint', required)
    .execute();
}
