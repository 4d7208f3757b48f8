import type { Readable } from 'node:stream';
import type { RescanJob } from '../../../contract/schemas/scans';
import type { Actor } from '../../platform/actor';
import { notFound, Refusal } from '../../platform/errors';
import type { AuditService } from '../audit/service';
import type { DownloadPermissions } from '../downloads/permissions';
import type { SampleStore } from '../files/samples';
import type { FileService } from '../files/service';
import { RUNNING } from '../scans/repository';
import type { ScanService } from '../scans/service';
import { findingsOf, toVtFile, unixTime, type VtObject } from './views';

// vt-py sleeps for 20 s after an answer that is not final. Each of our own polls waits for a second.
const POLLS_PER_ANSWER = 10;

/** Assay's files and scans in the shapes of VirusTotal's API, for scripts that were written against it. */
export class VirusTotalService {
  constructor(
    private readonly files: FileService,
    private readonly samples: SampleStore,
    private readonly scans: ScanService,
    private readonly permissions: DownloadPermissions,
    private readonly audit: AuditService,
  ) {}

  async file(actor: Actor, hash: string): Promise<VtObject> {
    const file = await this.files.get(actor, hash);
    const details = await this.files.details(actor, file);
    return toVtFile(details, findingsOf(details, await this.scans.resultsOf(file)));
  }

  async analysis(actor: Actor, id: string): Promise<{ data: VtObject; meta: object }> {
    const { processing_status, status_description } = await this.awaitJob(actor, id);
    // VirusTotal has no failed state, and a client would poll for ever.
    if (processing_status === 'error') throw new Refusal(`The scan failed. ${status_description}`, 409);

    const file = await this.scans.fileOf(actor, id);
    const details = await this.files.details(actor, file);
    const attributes =
      processing_status === 'completed'
        ? {
            status: 'completed',
            date: unixTime(details.last_scanned),
            assay_verdict: details.malware_status,
            ...findingsOf(details, await this.scans.resultsOf(file)),
          }
        : { status: processing_status === 'queued' ? 'queued' : 'in-progress', stats: {}, results: {} };
    const { md5, sha1, sha256, size } = file;
    return { data: { type: 'analysis', id, attributes }, meta: { file_info: { md5, sha1, sha256, size } } };
  }

  async download(actor: Actor, hash: string): Promise<{ sha256: string; size: number; content: Readable }> {
    const [file] = await this.permissions.filesFor(actor, [hash]);
    if (!file) throw notFound('file');
    await this.audit.recordFile(actor, 'downloaded', file);
    return { sha256: file.sha256, size: file.size, content: await this.samples.read(file) };
  }

  private async awaitJob(actor: Actor, id: string, pollsLeft = POLLS_PER_ANSWER): Promise<RescanJob> {
    const job = await this.scans.job(actor, id);
    return RUNNING.includes(job.processing_status) && pollsLeft > 1
      ? this.awaitJob(actor, id, pollsLeft - 1)
      : job;
  }
}
