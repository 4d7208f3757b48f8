import type { Insertable, Selectable } from 'kysely';
import type { Database } from '../../platform/database/database';
import { lockRow } from '../../platform/database/dialect';
import type { Tables } from '../../platform/database/tables';
import type { Viewer } from '../files/visibility';

export type NewNotice = Insertable<Tables['notices']>;
export type NoticeRecord = Selectable<Tables['notices']> & { hunt_name: string | null };

export class NoticeRepository {
  constructor(private readonly database: Database) {}

  async insert(notice: NewNotice): Promise<void> {
    // A stream reads on from the last id that it saw, so an account's notices must commit in that order.
    await lockRow(this.database.sql, 'accounts', notice.account_id);
    await this.database.sql.insertInto('notices').values(notice).execute();
  }

  /** The owner's newest notices after an id, newest first. */
  newest(owner: Viewer, afterId: number, limit: number): Promise<NoticeRecord[]> {
    return this.database.sql
      .selectFrom('notices')
      .leftJoin('hunts', 'hunts.id', 'notices.hunt_id')
      .selectAll('notices')
      .select('hunts.name as hunt_name')
      .where('notices.account_id', '=', owner.id)
      .where('notices.id', '>', afterId)
      .orderBy('notices.id', 'desc')
      .limit(limit)
      .execute();
  }

  async deleteBefore(time: string): Promise<void> {
    await this.database.sql.deleteFrom('notices').where('created_at', '<', time).execute();
  }
}
