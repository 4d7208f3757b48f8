import type { Kysely } from 'kysely';
import {
  addIndex,
  belongsTo,
  defaultTo,
  mayReferTo,
  numberedTable,
  primary,
  required,
  unique,
} from './columns';

async function createFiles(db: Kysely<unknown>): Promise<void> {
  await numberedTable(db, 'files')
    .addColumn('sha256', 'text', unique)
    .addColumn('sha1', 'text', required)
    .addColumn('md5', 'text', required)
    .addColumn('size', 'bigint', required)
    .addColumn('has_bytes', 'integer', required)
    .addColumn('received_at', 'text', required)
    .addColumn('file_type', 'text')
    .addColumn('magic_type', 'text')
    .addColumn('mime_type', 'text')
    .addColumn('type_guesses', 'text', defaultTo('[]'))
    .addColumn('creation_time', 'text')
    .addColumn('imphash', 'text')
    .addColumn('ssdeep', 'text')
    .addColumn('tlsh', 'text')
    .addColumn('status', 'text', defaultTo('none'))
    .addColumn('engines_detected', 'integer', defaultTo(0))
    .addColumn('engines_finished', 'integer', defaultTo(0))
    .addColumn('gaps', 'text', defaultTo('[]'))
    .addColumn('worst_member', 'text')
    .addColumn('scanned_at', 'text')
    .execute();
  await addIndex(db, 'files', 'sha1');
  await addIndex(db, 'files', 'md5');
  await addIndex(db, 'files', 'has_bytes', 'received_at');

  await db.schema
    .createTable('file_tags')
    .addColumn('file_id', 'bigint', belongsTo('files'))
    .addColumn('tag', 'text', required)
    .addPrimaryKeyConstraint('file_tags_key', ['file_id', 'tag'])
    .execute();
}

async function createScans(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('scans')
    .addColumn('id', 'text', primary)
    .addColumn('file_id', 'bigint', belongsTo('files'))
    .addColumn('account_id', 'bigint', belongsTo('accounts'))
    .addColumn('status', 'text', required)
    .addColumn('failure', 'text')
    .addColumn('created_at', 'text', required)
    .execute();
  await addIndex(db, 'scans', 'file_id');

  await db.schema
    .createTable('scan_results')
    .addColumn('file_id', 'bigint', belongsTo('files'))
    .addColumn('engine', 'text', required)
    .addColumn('threat', 'text', required)
    .addColumn('searchable_threats', 'text', required)
    .addColumn('findings', 'text', required)
    .addColumn('signature_count', 'integer')
    .addColumn('def_time', 'text')
    .addColumn('scanned_at', 'text', required)
    .addPrimaryKeyConstraint('scan_results_key', ['file_id', 'engine'])
    .execute();

  await numberedTable(db, 'past_verdicts')
    .addColumn('file_id', 'bigint', belongsTo('files'))
    .addColumn('verdict', 'text', required)
    .addColumn('scanned_at', 'text', required)
    .execute();
  await addIndex(db, 'past_verdicts', 'file_id', 'id');
}

async function createUploads(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('uploads')
    .addColumn('id', 'text', primary)
    .addColumn('account_id', 'bigint', belongsTo('accounts'))
    .addColumn('file_id', 'bigint', mayReferTo('files'))
    .addColumn('name', 'text', required)
    .addColumn('is_private', 'integer', required)
    .addColumn('is_withheld', 'integer', required)
    .addColumn('failure', 'text')
    .addColumn('created_at', 'text', required)
    .execute();
  await addIndex(db, 'uploads', 'account_id', 'created_at');
  await addIndex(db, 'uploads', 'file_id');

  await numberedTable(db, 'sightings')
    .addColumn('file_id', 'bigint', belongsTo('files'))
    .addColumn('upload_id', 'text', belongsTo('uploads'))
    .addColumn('name', 'text', required)
    .addColumn('origin', 'text', required)
    .addColumn('seen_at', 'text', required)
    .addColumn('parent_id', 'bigint', (column) => column.references('files.id').onDelete('cascade'))
    .addColumn('path', 'text')
    .execute();
  await addIndex(db, 'sightings', 'file_id', 'seen_at');
  await addIndex(db, 'sightings', 'upload_id');

  await db.schema
    .createTable('listings')
    .addColumn('file_id', 'bigint', belongsTo('files'))
    .addColumn('audience', 'bigint', required)
    .addColumn('name', 'text', required)
    .addColumn('searchable_names', 'text', required)
    .addColumn('origin', 'text', required)
    .addColumn('first_seen', 'text', required)
    .addColumn('last_seen', 'text', required)
    .addColumn('is_private', 'integer', required)
    .addColumn('is_withheld', 'integer', required)
    .addPrimaryKeyConstraint('listings_key', ['file_id', 'audience'])
    .execute();

  await db.schema
    .createTable('recent_files')
    .addColumn('account_id', 'bigint', belongsTo('accounts'))
    .addColumn('file_id', 'bigint', belongsTo('files'))
    .addColumn('viewed_at', 'text', required)
    .addPrimaryKeyConstraint('recent_files_key', ['file_id', 'account_id'])
    .execute();
  await addIndex(db, 'recent_files', 'account_id', 'viewed_at');
}

async function createContents(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createIndex('sightings_in_containers')
    .on('sightings')
    .columns(['parent_id', 'file_id', 'path', 'upload_id'])
    .unique()
    .where('parent_id', 'is not', null)
    .execute();

  await db.schema
    .createTable('container_passwords')
    .addColumn('file_id', 'bigint', belongsTo('files'))
    .addColumn('audience', 'bigint', required)
    .addColumn('sealed', 'text', required)
    .addPrimaryKeyConstraint('container_passwords_key', ['file_id', 'audience'])
    .execute();
}

export async function up(db: Kysely<unknown>): Promise<void> {
  await createFiles(db);
  await createScans(db);
  await createUploads(db);
  await createContents(db);
}
