import type { Insertable, Selectable } from 'kysely';
import type { ProcessingStatus } from '../../../contract/schemas/common';
import type { MalwareStatus } from '../../../contract/schemas/files';
import type { Database } from '../../platform/database/database';
import { lockRow } from '../../platform/database/dialect';
import type { Tables } from '../../platform/database/tables';
import { toJson } from '../../platform/database/tables/columns';
import type { FileFacts, Verdict } from '../../scanning';
import { IndicatorRepository } from '../analysis/repository';
import type { Viewer } from '../files/visibility';
import { indexFiles } from '../search/indexing';
import { PastVerdictRepository } from './pastVerdicts';

export type Scan = Selectable<Tables['scans']>;
export type StoredResult = Tables['scan_results'];

export interface Outcome {
  facts: FileFacts;
  verdict: Verdict;
  results: StoredResult[];
  scannedAt: string;
}

export const RUNNING: ProcessingStatus[] = ['queued', 'scanning'];

// Well under either database's limit on parameters.
const TAGS_PER_INSERT = 1000;

export class ScanRepository {
  readonly past: PastVerdictRepository;

  constructor(private readonly database: Database) {
    this.past = new PastVerdictRepository(database);
  }

  async insert(scan: Insertable<Tables['scans']>): Promise<void> {
    await this.database.sql.insertInto('scans').values(scan).execute();
  }

  findOwn(owner: Viewer, id: string): Promise<Scan | undefined> {
    return this.database.sql
      .selectFrom('scans')
      .selectAll()
      .where('id', '=', id)
      .where('account_id', '=', owner.id)
      .executeTakeFirst();
  }

  /** Undefined when the scan has ended already, or was deleted with its file. */
  advance(id: string, status: ProcessingStatus, failure: string | null = null): Promise<Scan | undefined> {
    return this.database.sql
      .updateTable('scans')
      .set({ status, failure })
      .where('id', '=', id)
      .where('status', 'in', RUNNING)
      .returningAll()
      .executeTakeFirst();
  }

  /** Another scan of the file then stores its verdict wholly before or after this one's. */
  lockFile(fileId: number): Promise<void> {
    return lockRow(this.database.sql, 'files', fileId);
  }

  /** Undefined for a file that has never been scanned. */
  async statusOf(fileId: number): Promise<MalwareStatus | undefined> {
    const file = await this.database.sql
      .selectFrom('files')
      .select('status')
      .where('id', '=', fileId)
      .where('scanned_at', 'is not', null)
      .executeTakeFirst();
    return file?.status;
  }

  resultsOf(fileId: number): Promise<StoredResult[]> {
    return this.database.sql
      .selectFrom('scan_results')
      .selectAll()
      .where('file_id', '=', fileId)
      .orderBy('engine')
      .execute();
  }

  /** Replaces all that the last scan left. */
  async saveOutcome(fileId: number, outcome: Outcome): Promise<void> {
    const { facts, verdict, results, scannedAt } = outcome;
    const { sql } = this.database;
    await sql
      .updateTable('files')
      .set({
        // A fact that could not be read this time stays as it was.
        file_type: facts.fileType ?? undefined,
        magic_type: facts.magicType ?? undefined,
        mime_type: facts.mimeType ?? undefined,
        type_guesses: facts.typeGuesses.length > 0 ? toJson(facts.typeGuesses) : undefined,
        creation_time: facts.creationTime ?? undefined,
        imphash: facts.imphash ?? undefined,
        ssdeep: facts.ssdeep ?? undefined,
        tlsh: facts.tlsh ?? undefined,
        status: verdict.status,
        engines_detected: verdict.enginesDetected,
        engines_finished: verdict.enginesFinished,
        gaps: toJson(verdict.gaps),
        worst_member: verdict.worstMember && toJson(verdict.worstMember),
        scanned_at: scannedAt,
      })
      .where('id', '=', fileId)
      .execute();
    await this.past.note(fileId, outcome);
    await new IndicatorRepository(this.database).save(fileId, facts.indicators);

    await sql.deleteFrom('scan_results').where('file_id', '=', fileId).execute();
    if (results.length > 0) await sql.insertInto('scan_results').values(results).execute();

    await sql.deleteFrom('file_tags').where('file_id', '=', fileId).execute();
    const tags = verdict.tags.map((tag) => ({ file_id: fileId, tag }));
    while (tags.length > 0)
      await sql.insertInto('file_tags').values(tags.splice(0, TAGS_PER_INSERT)).execute();
    await indexFiles(this.database, [fileId]);
  }
}
