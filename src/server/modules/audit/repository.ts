import type { AuditEntry, AuditQuery } from '../../../contract/schemas/admin';
import type { Page } from '../../../contract/schemas/common';
import { contains } from '../../platform/database/contains';
import type { Database } from '../../platform/database/database';
import { pageOf } from '../../platform/database/paging';
import { endOfDay, startOfDay } from '../../platform/time';

export class AuditRepository {
  constructor(private readonly database: Database) {}

  async insert(entry: Omit<AuditEntry, 'id'>): Promise<void> {
    await this.database.sql.insertInto('audit_entries').values(entry).execute();
  }

  list({ actor, action, subject, date_after, date_before, ...page }: AuditQuery): Promise<Page<AuditEntry>> {
    let query = this.database.sql.selectFrom('audit_entries').selectAll().orderBy('id', 'desc');
    if (actor) query = query.where(contains('actor', actor));
    if (action) query = query.where('action', '=', action);
    if (subject)
      query = query.where((eb) => eb.or([contains('subject', subject), contains('detail', subject)]));
    if (date_after) query = query.where('at', '>=', startOfDay(date_after));
    if (date_before) query = query.where('at', '<=', endOfDay(date_before));
    return pageOf(query, page);
  }
}
