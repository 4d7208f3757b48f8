import { setTimeout as sleep } from 'node:timers/promises';
import type { Platform } from '../../platform/platform';
import type { JobKind } from '../../platform/queue/queue';
import { DAY, fromNow, SECOND } from '../../platform/time';
import type { EngineService } from '../engines/service';
import type { FileService } from '../files/service';
import { EVERYONE } from '../files/visibility';
import type { ScanRunner } from '../scans/runner';
import { SCAN } from '../scans/service';
import { START, type RoundRepository } from './repository';

export const LOOK_AT_SIGNATURES_EVERY_MS = 15 * SECOND;
const GIVE_WAY_MS = 2 * SECOND;

/** One file of a round. It queues the next, so that a round never has more than one scan going. */
const RESCAN: JobKind<{ fileId: number }> = { name: 'rescan', attempts: 3 };

/** When signatures change, goes once through the subscribed and the recent files, the newest first. */
export class BackgroundRescans {
  constructor(
    private readonly repository: RoundRepository,
    private readonly platform: Platform,
    private readonly engines: EngineService,
    private readonly files: FileService,
    private readonly runner: ScanRunner,
  ) {}

  startWorker(): void {
    this.platform.queue.work(RESCAN, {
      concurrency: 1,
      run: async ({ fileId }, stopping) => {
        await this.rescan(fileId, stopping);
        await this.moveOn(fileId);
      },
      giveUp: ({ fileId }) => this.moveOn(fileId),
    });
  }

  /** Any number of processes may do it at once. */
  async lookAtSignatures(): Promise<void> {
    const { settings, database } = this.platform;
    const signatures = settings.rescanDays !== 'off' && (await this.engines.signatureDigest());
    if (!signatures) return;
    await database.transaction(async () => {
      if (await this.repository.begin(signatures)) await this.moveOn(START);
    });
  }

  private async rescan(fileId: number, signal: AbortSignal): Promise<void> {
    if (this.platform.settings.rescanDays === 'off') return;
    while (await this.mustWait(fileId)) await sleep(GIVE_WAY_MS, undefined, { signal });
    const audience = await this.repository.audienceOf(fileId);
    // Rules can test the name, and a private one must not sway a public verdict.
    const file =
      (await this.files.findById(EVERYONE, fileId)) ?? (await this.files.findById(audience, fileId));
    if (file?.has_bytes) await this.runner.refresh(file, audience, signal);
  }

  /**
   * People's scans go first. One of this file may have the old signatures, and must not end last.
   * And with an engine down, every clean file would lose its verdict.
   */
  private async mustWait(fileId: number): Promise<boolean> {
    const queues = await this.platform.queue.state();
    return (
      queues.some(({ kind, waiting }) => kind === SCAN.name && waiting > 0) ||
      (await this.repository.isBeingScanned(fileId)) ||
      (await this.engines.signatureDigest()) === null
    );
  }

  private async moveOn(from: number): Promise<void> {
    const { settings, database, queue } = this.platform;
    const days = settings.rescanDays;
    const fileId = days === 'off' ? null : await this.repository.fileBefore(from, fromNow(-days * DAY));
    await database.transaction(async () => {
      if ((await this.repository.move(from, fileId)) && fileId)
        await queue.add(RESCAN, { fileId }, RESCAN.name);
    });
  }
}
