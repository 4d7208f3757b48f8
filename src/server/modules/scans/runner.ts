import { explainFailure, notFound } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import type { Scanner, ScanReport } from '../../scanning';
import type { EngineService } from '../engines/service';
import type { SampleStore } from '../files/samples';
import type { FileService } from '../files/service';
import { EVERYONE } from '../files/visibility';
import type { ScanNotices } from './notices';
import { outcomeOf } from './outcome';
import type { Scan, ScanRepository } from './repository';
import { SCAN, type ScanJob } from './service';

/** Takes scans from the queue, runs the engines, and stores the verdict. */
export class ScanRunner {
  constructor(
    private readonly repository: ScanRepository,
    private readonly platform: Platform,
    private readonly files: FileService,
    private readonly samples: SampleStore,
    private readonly engines: EngineService,
    private readonly scanner: Scanner,
    private readonly notices: ScanNotices,
  ) {}

  startWorker(): void {
    this.platform.queue.work(SCAN, {
      concurrency: this.platform.settings.scanProcesses,
      run: (job, stopping) => this.run(job, stopping),
      giveUp: (job, error) => this.fail(job, explainFailure(error)),
    });
  }

  private async run(job: ScanJob, stopping: AbortSignal): Promise<void> {
    const scan = await this.repository.advance(job.id, 'scanning');
    if (!scan) return;
    const report = await this.scan(scan);
    // Stopping ends the scan processes. That is no engine's failure: the job runs again at the next start.
    stopping.throwIfAborted();

    await this.platform.database.transaction(async () => {
      if (!(await this.repository.advance(job.id, 'completed'))) return;
      const earlier = await this.repository.resultsOf(scan.file_id);
      await this.repository.saveOutcome(scan.file_id, outcomeOf(scan.file_id, report, earlier));
      await this.notices.verdictStored(scan.file_id);
      await this.notices.completed(scan, job);
    });
  }

  private async scan({ file_id, account_id }: Scan): Promise<ScanReport> {
    // Rules can test the name, and a private one must not sway a public verdict.
    const file =
      (await this.files.findById(EVERYONE, file_id)) ??
      (await this.files.findById({ id: account_id }, file_id));
    if (!file) throw notFound('file');
    const { name, size, md5, sha1, sha256 } = file;
    const engines = await this.engines.active();
    return this.samples.withLocalFile(file, (path) =>
      this.scanner.scan({ path, name, size, md5, sha1, sha256 }, engines),
    );
  }

  private fail(job: ScanJob, reason: string): Promise<void> {
    return this.platform.database.transaction(async () => {
      const scan = await this.repository.advance(job.id, 'error', reason);
      if (scan) await this.notices.failed(scan, job, reason);
    });
  }
}
