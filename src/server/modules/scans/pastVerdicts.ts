import type { PastVerdict } from '../../../contract/schemas/scans';
import type { Database } from '../../platform/database/database';
import { fromJson, toJson } from '../../platform/database/tables/columns';
import { scoreOf } from '../files/views';
import type { VisibleFile } from '../files/visibility';
import type { Outcome } from './repository';

/** A file's verdicts over time. A viewer's begin with the first scan since they have had the file. */
export class PastVerdictRepository {
  constructor(private readonly database: Database) {}

  /** A verdict that has not changed is noted again after an upload, since someone's history may begin there. */
  async note(
    fileId: number,
    { verdict: { status, ...engines }, results, scannedAt }: Outcome,
  ): Promise<void> {
    const { sql } = this.database;
    const verdict = toJson({
      malware_status: status,
      avscan_score: scoreOf(engines.enginesDetected, engines.enginesFinished),
      threats: results.flatMap(({ engine, threat }) => (threat ? { engine, name: threat } : [])),
    });
    const last = await sql
      .selectFrom('past_verdicts')
      .select(['verdict', 'scanned_at'])
      .select(
        sql
          .selectFrom('listings')
          .select(({ fn }) => fn.max('last_seen').as('last_seen'))
          .where('file_id', '=', fileId)
          .as('last_seen'),
      )
      .where('file_id', '=', fileId)
      .orderBy('id', 'desc')
      .limit(1)
      .executeTakeFirst();
    if (last?.verdict === verdict && last.scanned_at >= (last.last_seen ?? '')) return;
    await sql
      .insertInto('past_verdicts')
      .values({ file_id: fileId, verdict, scanned_at: scannedAt })
      .execute();
  }

  /** Newest first. */
  async changesOf({ id, first_seen }: VisibleFile): Promise<PastVerdict[]> {
    const rows = await this.database.sql
      .selectFrom('past_verdicts')
      .select(['verdict', 'scanned_at'])
      .where('file_id', '=', id)
      .where('scanned_at', '>=', first_seen)
      .orderBy('id', 'desc')
      .execute();
    return rows
      .filter(({ verdict }, index) => verdict !== rows[index + 1]?.verdict)
      .map(({ verdict, scanned_at }) => ({ since: scanned_at, ...fromJson(verdict) }));
  }
}
