import { randomUUID } from 'node:crypto';
import { explainFailure, notFound } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import type { Member, Scanner, ScanReport } from '../../scanning';
import type { PasswordRepository } from '../contents/passwords';
import type { EngineService } from '../engines/service';
import type { SampleStore } from '../files/samples';
import type { FileService } from '../files/service';
import { EVERYONE, type Viewer, type VisibleFile } from '../files/visibility';
import type { MemberStore } from './members';
import type { ScanNotices } from './notices';
import type { ScanRepository } from './repository';
import { SCAN, type ScanJob, type ScanService } from './service';
import type { Scope, VerdictStore } from './verdicts';

// A scan also waits for disks and for other machines, and a large archive must not take the only turn.
const SCANS_PER_PROCESS = 2;

interface Needs {
  platform: Platform;
  files: FileService;
  samples: SampleStore;
  engines: EngineService;
  scanner: Scanner;
  scans: ScanService;
  passwords: PasswordRepository;
  members: MemberStore;
  verdicts: VerdictStore;
  notices: ScanNotices;
}

/** Takes scans from the queue, runs the engines, and stores the verdict. */
export class ScanRunner {
  constructor(
    private readonly repository: ScanRepository,
    private readonly needs: Needs,
  ) {}

  startWorker(): void {
    const { queue, settings } = this.needs.platform;
    queue.work(SCAN, {
      concurrency: SCANS_PER_PROCESS * settings.scanProcesses,
      run: (job, stopping) => this.run(job, stopping),
      giveUp: (job, error) => this.fail(job, explainFailure(error)),
    });
  }

  /** For new signatures. It renews the verdicts of the file and its members, and takes nothing in. */
  async refresh(file: VisibleFile, audience: Viewer, stopping: AbortSignal): Promise<void> {
    const { platform, members } = this.needs;
    const scope: Scope = { audience, outdated: [] };
    const report = await this.scanWithMembers(file, undefined, scope, stopping, (found) =>
      members.refresh(found, scope),
    );
    await platform.database.concurrentTransaction(async () => {
      await members.refreshOne(file.sha256, report, scope);
      await this.followUp(file, scope);
    });
  }

  private async run(job: ScanJob, stopping: AbortSignal): Promise<void> {
    const { platform, files, members, verdicts, notices } = this.needs;
    const scan = await this.repository.advance(job.id, 'scanning');
    if (!scan) return;
    const account = { id: scan.account_id };
    // Rules can test the name, and a private one must not sway a public verdict.
    const shared = await files.findById(EVERYONE, scan.file_id);
    const file = shared ?? (await files.findById(account, scan.file_id));
    if (!file) throw notFound('file');
    const scope: Scope = { audience: shared && !job.upload?.isPrivate ? EVERYONE : account, outdated: [] };
    const report = await this.scanWithMembers(file, job.sealedPassword, scope, stopping, (found) =>
      members.save(file.id, found, scope, job.upload && job.id),
    );

    await platform.database.concurrentTransaction(async () => {
      if (!(await this.repository.advance(job.id, 'completed'))) return;
      await verdicts.save(file.id, report, scope);
      await notices.completed(scan, job);
      if (!job.isFollowUp) await this.followUp(file, scope);
    });
  }

  private async scanWithMembers(
    file: VisibleFile,
    sealedPassword: string | undefined,
    scope: Scope,
    signal: AbortSignal,
    saveMembers: (members: Member[]) => Promise<void>,
  ): Promise<ScanReport> {
    const { platform, samples, scanner, members } = this.needs;
    const { name, size, md5, sha1, sha256 } = file;
    const engines = await this.needs.engines.active();
    const given = sealedPassword && platform.secrets.unseal(sealedPassword);
    const passwords = [
      ...(given ? [given] : []),
      ...(await this.needs.passwords.knownTo(scope.audience, file.id)),
    ];

    return platform.temporaryFiles.with(async (folder) => {
      const report = await samples.withLocalFile(file, (path) =>
        scanner.scan({ path, name, size, md5, sha1, sha256 }, engines, {
          folder,
          passwords,
          signal,
          recall: (member) => members.recall(scope.audience, member),
        }),
      );
      // Stopping ends the scan processes. That is no engine's failure: the job runs again at the next start.
      signal.throwIfAborted();
      await saveMembers(report.members);
      return report;
    });
  }

  /** A container has its worst member's verdict, so it is scanned again when that of a member changes. */
  private async followUp(scanned: VisibleFile, { outdated }: Scope): Promise<void> {
    const others = outdated.filter(({ file_id }) => file_id !== scanned.id);
    const once = new Map(
      others.map((holder) => [`${holder.file_id} ${holder.is_private && holder.account_id}`, holder]),
    );
    for (const { account_id, file_id } of once.values()) {
      await this.needs.scans.request(account_id, file_id, { id: randomUUID(), isFollowUp: true });
    }
  }

  private fail(job: ScanJob, reason: string): Promise<void> {
    return this.needs.platform.database.transaction(async () => {
      const scan = await this.repository.advance(job.id, 'error', reason);
      if (scan) await this.needs.notices.failed(scan, job, reason);
    });
  }
}
