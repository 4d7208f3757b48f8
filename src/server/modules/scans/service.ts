import { randomUUID } from 'node:crypto';
import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { PastVerdict, RescanJob, ScanResult } from '../../../contract/schemas/scans';
import type { Actor } from '../../platform/actor';
import { fromJson } from '../../platform/database/tables/columns';
import { notFound } from '../../platform/errors';
import { holdPoll } from '../../platform/holdPoll';
import type { Platform } from '../../platform/platform';
import { laneOf, type JobKind } from '../../platform/queue/queue';
import { now } from '../../platform/time';
import { bytesAreGone, type SampleStore } from '../files/samples';
import type { FileService } from '../files/service';
import { isScanned, type VisibleFile } from '../files/visibility';
import { RUNNING, type ScanRepository } from './repository';

export interface ScanJob {
  id: string;
  /** Who gets the verdict by mail, and the name under which they sent the file. */
  notify?: { email: string; name: string };
  /** For an upload's first scan, which has the upload's id. */
  upload?: { isPrivate: boolean };
  sealedPassword?: string;
  /** Asked for because a member changed. It asks for no further scans, so two containers cannot take turns for ever. */
  isFollowUp?: boolean;
}

// An engine's failure is a result. These attempts are for the store: a disk or a database that is away for a while.
export const SCAN: JobKind<ScanJob> = { name: 'scan', attempts: 8 };

/** Asks for scans and reads what they found. `ScanRunner` does them. */
export class ScanService {
  constructor(
    private readonly repository: ScanRepository,
    private readonly platform: Platform,
    private readonly files: FileService,
    private readonly samples: SampleStore,
  ) {}

  request(accountId: number, fileId: number, job: ScanJob): Promise<void> {
    return this.platform.database.transaction(async () => {
      await this.repository.insert({
        id: job.id,
        file_id: fileId,
        account_id: accountId,
        status: 'queued',
        created_at: now(),
      });
      await this.platform.queue.add(SCAN, job, laneOf(accountId));
    });
  }

  /** Returns the job's id. */
  async rescan(actor: Actor, hash: string, password?: string): Promise<string> {
    const file = await this.samples.checked(await this.files.get(actor, hash));
    if (!file.has_bytes) throw bytesAreGone(file);
    const id = randomUUID();
    await this.request(actor.id, file.id, {
      id,
      sealedPassword: password && this.platform.secrets.seal(password),
    });
    return id;
  }

  job(actor: Actor, id: string): Promise<RescanJob> {
    const read = async (): Promise<RescanJob> => {
      const scan = await this.repository.findOwn(actor, id);
      if (!scan) throw notFound('job');
      return { job_uuid: id, processing_status: scan.status, status_description: scan.failure };
    };
    return holdPoll(this.platform.events, id, read, (job) => RUNNING.includes(job.processing_status));
  }

  /** The file of one of the account's own scans. */
  async fileOf(actor: Actor, id: string): Promise<VisibleFile> {
    const scan = await this.repository.findOwn(actor, id);
    const file = scan && (await this.files.findById(actor, scan.file_id));
    if (!file) throw notFound('job');
    return file;
  }

  async historyOf(file: VisibleFile, { limit, offset }: PageQuery): Promise<Page<PastVerdict>> {
    const changes = await this.repository.past.changesOf(file);
    return { results: changes.slice(offset, offset + limit), count: changes.length };
  }

  async resultsOf(file: VisibleFile): Promise<ScanResult[]> {
    const stored = isScanned(file) ? await this.repository.resultsOf(file.id) : [];
    return stored.map((result) => ({
      av_name: result.engine,
      threat_found: result.threat,
      def_time: result.def_time,
      // A kept detection may date from someone's private upload.
      scanned_at: result.scanned_at > file.first_seen ? result.scanned_at : file.first_seen,
      signature_count: result.signature_count,
      findings: fromJson(result.findings),
    }));
  }
}
