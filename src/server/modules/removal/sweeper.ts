import path from 'node:path';
import { SAMPLES_FOLDER } from '../../platform/blobs/store';
import { flag } from '../../platform/database/tables/columns';
import type { Platform } from '../../platform/platform';
import { DAY, fromNow, SWEEP_EVERY_MS } from '../../platform/time';
import type { AuditService, Doer } from '../audit/service';
import type { FileService } from '../files/service';
import { EVERYONE } from '../files/visibility';
import type { Eraser } from './eraser';
import type { RemovalRepository } from './repository';

const RETENTION: Doer = { email: 'retention' };
const EXPIRED_PER_SWEEP = 5000;
const SHA256 = /^[0-9a-f]{64}$/;

/** A store can hold millions of samples, so each sweep looks at one of their 256 folders, chosen by the clock. */
const prefixInTurn = (): string =>
  (Math.floor(Date.now() / SWEEP_EVERY_MS) % 256).toString(16).padStart(2, '0');

/** Removes the bytes that are past retention, and what a crash left of an upload or a deletion. */
export class SampleSweeper {
  constructor(
    private readonly repository: RemovalRepository,
    private readonly platform: Platform,
    private readonly files: FileService,
    private readonly eraser: Eraser,
    private readonly audit: AuditService,
  ) {}

  async sweep(): Promise<void> {
    await this.applyRetention();
    await this.removeOrphans(prefixInTurn());
  }

  /** Among the samples whose SHA-256 starts with `prefix`. A day's grace spares whatever is on its way in. */
  async removeOrphans(prefix: string): Promise<void> {
    const dayAgo = fromNow(-DAY);
    const files = await this.repository.withPrefix(prefix);
    const unseen = files.filter(({ sighting, received_at }) => !sighting && received_at < dayAgo);
    await this.eraser.eraseUnseen(unseen.map(({ id }) => id));

    // Older bytes are another database's: a wrong ASSAY_DATABASE_URL must not empty the store.
    const firstUse = await this.repository.firstUse();
    if (!firstUse) return;
    const known = new Set(files.map(({ sha256 }) => sha256));
    for await (const { key, storedAt } of this.platform.blobs.list(`${SAMPLES_FOLDER}/${prefix}`)) {
      const name = path.posix.basename(key);
      const isOrphan = SHA256.test(name) && !known.has(name) && storedAt > firstUse && storedAt < dayAgo;
      if (isOrphan) await this.eraser.eraseUnknown(name);
    }
  }

  private async applyRetention(): Promise<void> {
    const { retentionDays } = this.platform.settings;
    if (!retentionDays) return;
    const cutOff = fromNow(-retentionDays * DAY);
    const expired = await this.repository.heldSinceBefore(cutOff, EXPIRED_PER_SWEEP);
    await this.eraser.eachLocked(expired, async (file) => {
      // It may have come again, or another process may have been quicker.
      if (file.received_at >= cutOff || !file.has_bytes) return;
      const shared = await this.files.findById(EVERYONE, file.id);
      const audited = { sha256: file.sha256, is_private: flag(!shared) };
      await this.audit.recordFile(RETENTION, 'bytes_deleted', audited, shared?.name);
      await this.eraser.eraseBytes(file);
    });
  }
}
