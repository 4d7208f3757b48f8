import { sql, type Kysely } from 'kysely';
import { isSqlite } from '../dialect';
import { belongsTo, required } from './columns';

const ADD = 'insert into search_index (rowid, terms) values (new.file_id, new.terms);';
const REMOVE =
  "insert into search_index (search_index, rowid, terms) values ('delete', old.file_id, old.terms);";

const FTS5 = [
  `create virtual table search_index using fts5(terms, content = search_entries, content_rowid = file_id,
     tokenize = ascii, detail = none, columnsize = 0)`,
  `create trigger search_entry_added after insert on search_entries begin ${ADD} end`,
  `create trigger search_entry_changed after update on search_entries begin ${REMOVE} ${ADD} end`,
  `create trigger search_entry_removed after delete on search_entries begin ${REMOVE} end`,
];

// Every search reads the whole list of pending entries, so it is kept short.
const GIN = [
  `create index search_index on search_entries using gin (string_to_array(terms, ' '))
     with (gin_pending_list_limit = 64)`,
  'create index search_entries_by_listed_since on search_entries (listed_since)',
];

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('search_entries')
    .addColumn('file_id', 'integer', (column) => belongsTo('files')(column).primaryKey())
    .addColumn('listed_since', 'text', required)
    .addColumn('terms', 'text', required)
    .execute();
  for (const statement of isSqlite(db) ? FTS5 : GIN) await sql.raw(statement).execute(db);
}
