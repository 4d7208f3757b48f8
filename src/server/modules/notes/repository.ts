import type { SelectQueryBuilder } from 'kysely';
import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { Database } from '../../platform/database/database';
import { pageOf } from '../../platform/database/paging';
import type { Tables } from '../../platform/database/tables';
import type { Annotation, NoteTables } from '../../platform/database/tables/notes';
import { audiencesOf, type Viewer, type VisibleFile } from '../files/visibility';
import { indexFiles } from '../search/indexing';
import type { Authored } from './annotations';

type NoteRecord = Tables['notes'];
type TagRecord = Tables['analyst_tags'];
type VerdictRecord = Tables['analyst_verdicts'];

/** Notes, analysts' tags and analysts' verdicts. Each read takes a file as its viewer sees it. */
export class NoteRepository {
  constructor(private readonly database: Database) {}

  notesOn(file: VisibleFile, page: PageQuery): Promise<Page<Authored<NoteRecord>>> {
    return pageOf(this.visibleOn('notes', file), page);
  }

  async findNote(file: VisibleFile, id: string): Promise<Authored<NoteRecord> | undefined> {
    return this.visibleOn('notes', file).where('notes.id', '=', id).executeTakeFirst();
  }

  async insertNote(note: NoteRecord): Promise<void> {
    await this.database.sql.insertInto('notes').values(note).execute();
  }

  async updateNote(id: string, changes: Pick<NoteRecord, 'text' | 'edited_at'>): Promise<void> {
    await this.database.sql.updateTable('notes').set(changes).where('id', '=', id).execute();
  }

  async deleteNote(id: string): Promise<void> {
    await this.database.sql.deleteFrom('notes').where('id', '=', id).execute();
  }

  tagsOn(file: VisibleFile): Promise<Authored<TagRecord>[]> {
    return this.visibleOn('analyst_tags', file).execute();
  }

  async saveTag(tag: TagRecord): Promise<void> {
    await this.database.sql
      .insertInto('analyst_tags')
      .values(tag)
      .onConflict((conflict) => conflict.columns(['file_id', 'tag', 'account_id']).doUpdateSet(tag))
      .execute();
  }

  async deleteTag({ file_id, tag, account_id }: TagRecord): Promise<void> {
    await this.database.sql
      .deleteFrom('analyst_tags')
      .where((eb) => eb.and({ file_id, tag, account_id }))
      .execute();
  }

  /** Must follow a change to the file's tags. */
  reindex(file: VisibleFile): Promise<void> {
    return indexFiles(this.database, [file.id]);
  }

  verdictsOn(file: VisibleFile): Promise<Authored<VerdictRecord>[]> {
    return this.visibleOn('analyst_verdicts', file).execute();
  }

  async saveVerdict(verdict: VerdictRecord): Promise<void> {
    await this.database.sql
      .insertInto('analyst_verdicts')
      .values(verdict)
      .onConflict((conflict) => conflict.columns(['file_id', 'account_id']).doUpdateSet(verdict))
      .execute();
  }

  deleteVerdict(author: Viewer, file: VisibleFile): Promise<VerdictRecord | undefined> {
    return this.database.sql
      .deleteFrom('analyst_verdicts')
      .where((eb) => eb.and({ file_id: file.id, account_id: author.id }))
      .returningAll()
      .executeTakeFirst();
  }

  /** Newest first. */
  private visibleOn<Table extends keyof NoteTables>(
    table: Table,
    file: VisibleFile,
  ): SelectQueryBuilder<Tables, Table, Authored<NoteTables[Table]>> {
    // Kysely cannot follow a table that is a type parameter, and these columns are the same in all three.
    const name = table as 'notes';
    const query: SelectQueryBuilder<Tables, 'notes' | 'accounts', Authored<Annotation>> = this.database.sql
      .selectFrom(name)
      .innerJoin('accounts', 'accounts.id', 'account_id')
      .selectAll(name)
      .select(['accounts.name as author_name', 'accounts.email as author_email'])
      .where('file_id', '=', file.id)
      .where('audience', 'in', audiencesOf(file))
      .orderBy(`${name}.created_at`, 'desc');
    return query as never;
  }
}
