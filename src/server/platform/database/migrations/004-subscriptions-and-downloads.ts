import type { Kysely } from 'kysely';
import { addIndex, belongsTo, defaultTo, mayReferTo, numberedTable, primary, required } from './columns';

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('subscriptions')
    .addColumn('account_id', 'bigint', belongsTo('accounts'))
    .addColumn('hash', 'text', required)
    .addColumn('file_id', 'bigint', mayReferTo('files'))
    .addColumn('told_state', 'text')
    .addColumn('told_at', 'text')
    .addColumn('created_at', 'text', required)
    .addPrimaryKeyConstraint('subscriptions_key', ['account_id', 'hash'])
    .execute();
  await addIndex(db, 'subscriptions', 'hash');
  await addIndex(db, 'subscriptions', 'file_id');

  await db.schema
    .createTable('downloads')
    .addColumn('id', 'text', primary)
    .addColumn('account_id', 'bigint', belongsTo('accounts'))
    .addColumn('hashes', 'text', required)
    .addColumn('size', 'bigint')
    .addColumn('failure', 'text')
    .addColumn('expires_at', 'text', required)
    .execute();

  await numberedTable(db, 'reports')
    .addColumn('account_id', 'bigint', belongsTo('accounts'))
    .addColumn('subject', 'text', required)
    .addColumn('message', 'text', required)
    .addColumn('is_resolved', 'integer', defaultTo(0))
    .addColumn('created_at', 'text', required)
    .execute();
}
