import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { Database } from '../../platform/database/database';
import { pageOf } from '../../platform/database/paging';
import type { Tables } from '../../platform/database/tables';
import type { Viewer } from '../files/visibility';

export type SubscriptionRecord = Tables['subscriptions'];
export type Told = Pick<SubscriptionRecord, 'file_id' | 'told_state' | 'told_at'>;

export class SubscriptionRepository {
  constructor(private readonly database: Database) {}

  /** Leaves a subscription that exists as it is. */
  async insert(subscriptions: SubscriptionRecord[]): Promise<void> {
    await this.database.sql
      .insertInto('subscriptions')
      .values(subscriptions)
      .onConflict((conflict) => conflict.columns(['account_id', 'hash']).doNothing())
      .execute();
  }

  listOwn(owner: Viewer, page: PageQuery): Promise<Page<SubscriptionRecord>> {
    const query = this.database.sql
      .selectFrom('subscriptions')
      .selectAll()
      .where('account_id', '=', owner.id)
      .orderBy('created_at', 'desc')
      .orderBy('hash');
    return pageOf(query, page);
  }

  async deleteOwn(owner: Viewer, hashes: string[]): Promise<void> {
    if (hashes.length === 0) return;
    await this.database.sql
      .deleteFrom('subscriptions')
      .where('account_id', '=', owner.id)
      .where('hash', 'in', hashes)
      .execute();
  }

  /** Everyone's, to any of the file's hashes. */
  toFile(fileId: number): Promise<SubscriptionRecord[]> {
    return this.database.sql
      .selectFrom('files')
      .innerJoin('subscriptions', (join) =>
        join.on((eb) =>
          eb('hash', 'in', [eb.ref('files.md5'), eb.ref('files.sha1'), eb.ref('files.sha256')]),
        ),
      )
      .selectAll('subscriptions')
      .where('files.id', '=', fileId)
      .execute();
  }

  async markTold(owner: Viewer, hashes: string[], told: Told): Promise<void> {
    await this.database.sql
      .updateTable('subscriptions')
      .set(told)
      .where('account_id', '=', owner.id)
      .where('hash', 'in', hashes)
      .execute();
  }
}
