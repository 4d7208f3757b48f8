import type { Platform } from '../../platform/platform';
import type { FileRepository } from '../files/repository';
import { sampleKey } from '../files/samples';
import type { RemovalRepository, StoredFile } from './repository';

// An archive can hold ten thousand files, and everyone waits for a transaction.
const FILES_PER_TRANSACTION = 100;

/** Removes bytes, always while it holds the file's row: `SampleStore.register` counts on that. */
export class Eraser {
  constructor(
    private readonly repository: RemovalRepository,
    private readonly fileRepository: FileRepository,
    private readonly platform: Platform,
  ) {}

  /** Record and bytes of those files that no upload holds any more. */
  eraseUnseen(fileIds: number[]): Promise<void> {
    return this.eachLocked(fileIds, async ({ id, sha256 }) => {
      if (await this.repository.deleteIfUnseen(id)) await this.platform.blobs.remove(sampleKey(sha256));
    });
  }

  /** Bytes that no record names. */
  eraseUnknown(sha256: string): Promise<void> {
    return this.platform.database.transaction(async () => {
      const blank = await this.repository.lockUnknown(sha256);
      if (blank) await this.eraseUnseen([blank]);
    });
  }

  /** The record stays. Call it from `eachLocked`. */
  async eraseBytes({ id, sha256 }: StoredFile): Promise<void> {
    await this.fileRepository.setHasBytes(id, false);
    await this.platform.blobs.remove(sampleKey(sha256));
    this.platform.events.publish({ type: 'fileChanged', fileId: id });
  }

  /** Inside a transaction the rows stay locked to its end. Outside one, a few at a time are. */
  async eachLocked(fileIds: number[], work: (file: StoredFile) => Promise<void>): Promise<void> {
    const pending = [...fileIds].sort((a, b) => a - b);
    while (pending.length > 0) {
      const batch = pending.splice(0, FILES_PER_TRANSACTION);
      await this.platform.database.transaction(async () => {
        for (const id of batch) {
          const file = await this.repository.lock(id);
          if (file) await work(file);
        }
      });
    }
  }
}
