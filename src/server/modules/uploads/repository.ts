import type { Insertable, Selectable, SelectQueryBuilder, Updateable } from 'kysely';
import type { Page, PageQuery, ProcessingStatus } from '../../../contract/schemas/common';
import type { Database } from '../../platform/database/database';
import { pageOf } from '../../platform/database/paging';
import type { Tables } from '../../platform/database/tables';
import type { Viewer } from '../files/visibility';

export type UploadRecord = Selectable<Tables['uploads']> & {
  scan_status: ProcessingStatus | null;
  scan_failure: string | null;
};

export class UploadRepository {
  constructor(private readonly database: Database) {}

  async insert(upload: Insertable<Tables['uploads']>): Promise<void> {
    await this.database.sql.insertInto('uploads').values(upload).execute();
  }

  async update(id: string, changes: Updateable<Tables['uploads']>): Promise<void> {
    await this.database.sql.updateTable('uploads').set(changes).where('id', '=', id).execute();
  }

  findOwn(owner: Viewer, id: string): Promise<UploadRecord | undefined> {
    return this.own(owner).where('uploads.id', '=', id).executeTakeFirst();
  }

  listOwn(owner: Viewer, page: PageQuery): Promise<Page<UploadRecord>> {
    return pageOf(this.own(owner).orderBy('uploads.created_at', 'desc').orderBy('uploads.id'), page);
  }

  private own(owner: Viewer): SelectQueryBuilder<Tables, 'uploads', UploadRecord> {
    return this.database.sql
      .selectFrom('uploads')
      .selectAll()
      .select((eb) => {
        const scan = eb.selectFrom('scans').whereRef('scans.id', '=', 'uploads.id');
        return [scan.select('status').as('scan_status'), scan.select('scans.failure').as('scan_failure')];
      })
      .where('account_id', '=', owner.id);
  }
}
