import type { Kysely } from 'kysely';
import { addIndex, belongsTo, defaultTo, numberedTable, primary, required, unique } from './columns';

export async function up(db: Kysely<unknown>): Promise<void> {
  await numberedTable(db, 'accounts')
    .addColumn('email', 'text', unique)
    .addColumn('name', 'text')
    .addColumn('role', 'text', required)
    .addColumn('is_disabled', 'integer', defaultTo(0))
    .addColumn('ends_at', 'text')
    .addColumn('api_key_hash', 'text', unique)
    .addColumn('api_key_sealed', 'text', required)
    .addColumn('last_login_at', 'text')
    .addColumn('created_at', 'text', required)
    .execute();

  await db.schema
    .createTable('sign_in_links')
    .addColumn('token_hash', 'text', primary)
    .addColumn('email', 'text', required)
    .addColumn('source', 'text', required)
    .addColumn('uses_left', 'integer', required)
    .addColumn('expires_at', 'text', required)
    .execute();

  await db.schema
    .createTable('sessions')
    .addColumn('token_hash', 'text', primary)
    .addColumn('account_id', 'bigint', belongsTo('accounts'))
    .addColumn('expires_at', 'text', required)
    .execute();
  await addIndex(db, 'sessions', 'account_id');

  await db.schema
    .createTable('sign_in_attempts')
    .addColumn('key', 'text', primary)
    .addColumn('count', 'integer', required)
    .addColumn('expires_at', 'text', required)
    .execute();

  await numberedTable(db, 'audit_entries')
    .addColumn('at', 'text', required)
    .addColumn('actor', 'text', required)
    .addColumn('address', 'text')
    .addColumn('action', 'text', required)
    .addColumn('subject', 'text')
    .addColumn('detail', 'text')
    .execute();
  await addIndex(db, 'audit_entries', 'actor', 'id');
  await addIndex(db, 'audit_entries', 'action', 'id');
}
