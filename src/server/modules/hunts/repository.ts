import type { Insertable, Selectable, Updateable } from 'kysely';
import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { Database } from '../../platform/database/database';
import { pageOf } from '../../platform/database/paging';
import type { Tables } from '../../platform/database/tables';
import type { Viewer } from '../files/visibility';

export type HuntRecord = Selectable<Tables['hunts']>;
export type HuntHeading = Pick<HuntRecord, 'id' | 'name' | 'live_since' | 'problem' | 'created_at'>;
export type LiveHunt = Pick<HuntRecord, 'id' | 'account_id' | 'is_queued'>;

export class HuntRepository {
  constructor(private readonly database: Database) {}

  insert(hunt: Insertable<Tables['hunts']>): Promise<HuntRecord> {
    return this.database.sql.insertInto('hunts').values(hunt).returningAll().executeTakeFirstOrThrow();
  }

  find(id: number): Promise<HuntRecord | undefined> {
    return this.database.sql.selectFrom('hunts').selectAll().where('id', '=', id).executeTakeFirst();
  }

  listOwn(owner: Viewer, page: PageQuery): Promise<Page<HuntHeading>> {
    const query = this.database.sql
      .selectFrom('hunts')
      .select(['id', 'name', 'live_since', 'problem', 'created_at'])
      .where('account_id', '=', owner.id)
      .orderBy('id', 'desc');
    return pageOf(query, page);
  }

  async update(id: number, changes: Updateable<Tables['hunts']>): Promise<void> {
    await this.database.sql.updateTable('hunts').set(changes).where('id', '=', id).execute();
    if (changes.live_since === null)
      await this.database.sql.deleteFrom('hunt_backlog').where('hunt_id', '=', id).execute();
  }

  async delete(id: number): Promise<void> {
    await this.database.sql.deleteFrom('hunts').where('id', '=', id).execute();
  }

  /** Every scan asks this. */
  live(): Promise<LiveHunt[]> {
    return this.database.sql
      .selectFrom('hunts')
      .select(['id', 'account_id', 'is_queued'])
      .where('live_since', 'is not', null)
      .execute();
  }

  async addToBacklogs(fileId: number): Promise<void> {
    await this.database.sql
      .insertInto('hunt_backlog')
      .columns(['hunt_id', 'file_id'])
      .expression((eb) =>
        eb
          .selectFrom(['hunts', 'files'])
          .select(['hunts.id as hunt_id', 'files.id as file_id'])
          .where('live_since', 'is not', null)
          .where('files.id', '=', fileId),
      )
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** File ids, oldest first. */
  async backlog(huntId: number, limit: number): Promise<number[]> {
    const rows = await this.database.sql
      .selectFrom('hunt_backlog')
      .select('file_id')
      .where('hunt_id', '=', huntId)
      .orderBy('file_id')
      .limit(limit)
      .execute();
    return rows.map(({ file_id }) => file_id);
  }

  async takeFromBacklog(huntId: number, fileIds: number[]): Promise<void> {
    if (fileIds.length === 0) return;
    await this.database.sql
      .deleteFrom('hunt_backlog')
      .where('hunt_id', '=', huntId)
      .where('file_id', 'in', fileIds)
      .execute();
  }

  /** False when a job is waiting already, or the hunt is gone. */
  async markQueued(id: number): Promise<boolean> {
    const { numUpdatedRows } = await this.database.sql
      .updateTable('hunts')
      .set({ is_queued: 1 })
      .where('id', '=', id)
      .where('is_queued', '=', 0)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0;
  }
}
