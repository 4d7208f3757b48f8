import type { Database } from '../../platform/database/database';
import { EVERYONE } from '../files/visibility';

const ANNOTATIONS = ['notes', 'analyst_tags', 'analyst_verdicts'] as const;

/** What accounts have left on a file that stays when some of them lose sight of it. */
export class TraceRepository {
  constructor(private readonly database: Database) {}

  /** Else an old job, recent search, note or match would show an account that someone still has the file in private. */
  async deleteOutsiders(fileId: number): Promise<void> {
    const { sql } = this.database;
    const listings = await sql
      .selectFrom('listings')
      .select('audience')
      .where('file_id', '=', fileId)
      .execute();
    const insiders = listings.map(({ audience }) => audience);

    // What was said to an audience that has lost the file stays only with an author who still has it privately.
    for (const table of ANNOTATIONS) {
      await sql
        .updateTable(table)
        .set((eb) => ({ audience: eb.ref('account_id') }))
        .where('file_id', '=', fileId)
        .where('audience', 'not in', insiders)
        .execute();
    }
    for (const table of [...ANNOTATIONS, 'container_passwords'] as const) {
      await sql
        .deleteFrom(table)
        .where('file_id', '=', fileId)
        .where('audience', 'not in', insiders)
        .execute();
    }
    if (insiders.includes(EVERYONE.id)) return;

    await sql
      .deleteFrom('hunt_matches')
      .where('file_id', '=', fileId)
      .where('hunt_id', 'in', sql.selectFrom('hunts').select('id').where('account_id', 'not in', insiders))
      .execute();
    for (const table of ['scans', 'recent_files', 'notices'] as const) {
      await sql
        .deleteFrom(table)
        .where('file_id', '=', fileId)
        .where('account_id', 'not in', insiders)
        .execute();
    }
  }
}
