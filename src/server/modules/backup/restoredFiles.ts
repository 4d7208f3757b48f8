import { createWriteStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { holdsSamples } from '../../platform/blobs/store';
import type { Store } from '../../platform/store';
import { withCrew, type StartTask } from './crew';
import { BLOB_FOLDERS } from './manifest';

/** Lies in the store while a restore fills it, so that the next one may clear what a killed one left. */
const UNFINISHED = 'restore.unfinished';

const BLOB_KEY = new RegExp(`^(${BLOB_FOLDERS.join('|')})(/[\\w-]+)+$`);

/** The files' side of a restore, which no transaction can undo. */
export class RestoredFiles {
  private isBegun = false;

  constructor(private readonly store: Store) {}

  /** Throws unless the store is empty, or holds only what a killed restore left. One with a key is never cleared. */
  async begin(): Promise<void> {
    const { blobs, secretKey, temporaryFiles } = this.store;
    const isLeftOver = await blobs.has(UNFINISHED);
    if ((await secretKey.read()) || (!isLeftOver && (await holdsSamples(blobs))))
      throw new Error(`${blobs.place} belongs to another installation. Restore into a new store.`);
    if (isLeftOver) await this.clear();

    this.isBegun = true;
    await temporaryFiles.sweep();
    await temporaryFiles.with(async (file) => {
      await writeFile(file, 'A restore into this store has not finished.\n');
      await blobs.put(UNFINISHED, file);
    });
  }

  /** Returns when `content` has been read. The bytes go on into the store meanwhile. */
  async add(key: string, content: AsyncIterable<Uint8Array>, start: StartTask): Promise<void> {
    if (!BLOB_KEY.test(key)) throw new Error(`it holds ${key}, which belongs in no backup.`);
    let received = Promise.resolve();
    await start(() =>
      this.store.temporaryFiles.with(async (file) => {
        await (received = pipeline(content, createWriteStream(file, { flags: 'wx', mode: 0o600 })));
        await this.store.blobs.put(key, file);
      }),
    );
    await received;
  }

  async finish(secretKey: string): Promise<void> {
    await this.store.secretKey.write(secretKey);
    await this.store.blobs.remove(UNFINISHED);
  }

  async undo(): Promise<void> {
    if (!this.isBegun) return;
    await this.store.secretKey.remove();
    await this.clear();
  }

  private async clear(): Promise<void> {
    const { blobs } = this.store;
    await withCrew(async (start) => {
      for (const folder of BLOB_FOLDERS)
        for await (const { key } of blobs.list(folder)) await start(() => blobs.remove(key));
    });
    await blobs.remove(UNFINISHED);
  }
}
