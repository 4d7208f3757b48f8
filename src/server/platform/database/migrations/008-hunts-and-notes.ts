import type { CreateTableBuilder, Kysely } from 'kysely';
import { addIndex, belongsTo, defaultTo, numberedTable, primary, required, unique } from './columns';

async function createHunts(db: Kysely<unknown>): Promise<void> {
  await numberedTable(db, 'hunts')
    .addColumn('account_id', 'bigint', belongsTo('accounts'))
    .addColumn('name', 'text', required)
    .addColumn('live_since', 'text')
    .addColumn('is_queued', 'integer', defaultTo(0))
    .addColumn('failures', 'integer', defaultTo(0))
    .addColumn('problem', 'text')
    .addColumn('created_at', 'text', required)
    // Last, so that SQLite reads the other columns without stepping over a megabyte.
    .addColumn('rules', 'text', required)
    .execute();
  await addIndex(db, 'hunts', 'account_id');
  await addIndex(db, 'hunts', 'live_since');

  await db.schema
    .createTable('hunt_backlog')
    .addColumn('hunt_id', 'bigint', belongsTo('hunts'))
    .addColumn('file_id', 'bigint', belongsTo('files'))
    .addPrimaryKeyConstraint('hunt_backlog_key', ['hunt_id', 'file_id'])
    .execute();
  await addIndex(db, 'hunt_backlog', 'file_id');

  await db.schema
    .createTable('hunt_matches')
    .addColumn('hunt_id', 'bigint', belongsTo('hunts'))
    .addColumn('file_id', 'bigint', belongsTo('files'))
    .addColumn('rule', 'text', required)
    .addColumn('matched_at', 'text', required)
    .addPrimaryKeyConstraint('hunt_matches_key', ['hunt_id', 'file_id', 'rule'])
    .execute();
  await addIndex(db, 'hunt_matches', 'file_id');

  await db.schema
    .createTable('retro_hunts')
    .addColumn('id', 'text', primary)
    .addColumn('hunt_id', 'bigint', (column) => unique(belongsTo('hunts')(column)))
    .addColumn('status', 'text', required)
    .addColumn('failure', 'text')
    .addColumn('failures', 'integer', defaultTo(0))
    .addColumn('next_file_id', 'bigint', required)
    .addColumn('files_total', 'integer', required)
    .addColumn('files_scanned', 'integer', defaultTo(0))
    .addColumn('files_skipped', 'integer', defaultTo(0))
    .addColumn('created_at', 'text', required)
    .execute();
}

async function createNotices(db: Kysely<unknown>): Promise<void> {
  await numberedTable(db, 'notices')
    .addColumn('account_id', 'bigint', belongsTo('accounts'))
    .addColumn('kind', 'text', required)
    .addColumn('file_id', 'bigint', belongsTo('files'))
    .addColumn('hunt_id', 'bigint', (column) => column.references('hunts.id').onDelete('cascade'))
    .addColumn('created_at', 'text', required)
    .execute();
  await addIndex(db, 'notices', 'account_id', 'id');
  await addIndex(db, 'notices', 'file_id');
}

async function createAnnotations(db: Kysely<unknown>): Promise<void> {
  const annotations = (name: string): CreateTableBuilder<string, 'file_id' | 'account_id'> =>
    db.schema
      .createTable(name)
      .addColumn('file_id', 'bigint', belongsTo('files'))
      .addColumn('account_id', 'bigint', belongsTo('accounts'))
      .addColumn('audience', 'bigint', required)
      .addColumn('created_at', 'text', required);

  await annotations('notes')
    .addColumn('id', 'text', primary)
    .addColumn('edited_at', 'text')
    .addColumn('text', 'text', required)
    .execute();
  await addIndex(db, 'notes', 'file_id', 'created_at');

  await annotations('analyst_tags')
    .addColumn('tag', 'text', required)
    .addPrimaryKeyConstraint('analyst_tags_key', ['file_id', 'tag', 'account_id'])
    .execute();

  await annotations('analyst_verdicts')
    .addColumn('verdict', 'text', required)
    .addColumn('reason', 'text', required)
    .addPrimaryKeyConstraint('analyst_verdicts_key', ['file_id', 'account_id'])
    .execute();
}

export async function up(db: Kysely<unknown>): Promise<void> {
  await createHunts(db);
  await createNotices(db);
  await createAnnotations(db);
}
