import type { Readable } from 'node:stream';
import type { ReceivedFile } from '../../platform/blobs/receive';
import { MissingBlob, SAMPLES_FOLDER } from '../../platform/blobs/store';
import { flag } from '../../platform/database/tables/columns';
import { Refusal } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { now } from '../../platform/time';
import type { FileRepository } from './repository';
import type { VisibleFile } from './visibility';

export const sampleKey = (sha256: string): string => `${SAMPLES_FOLDER}/${sha256.slice(0, 2)}/${sha256}`;

export const bytesAreGone = ({ sha1 }: VisibleFile): Refusal =>
  new Refusal(`Assay no longer holds the bytes of ${sha1}. Upload the file again.`, 409);

export interface NewSighting {
  uploadId: string;
  name: string;
  origin: string;
  parentId?: number;
  path?: string;
}

/** The bytes of files, kept in step with their records. To take a file in: `put`, then `register` and `addSighting` in one transaction. */
export class SampleStore {
  constructor(
    private readonly repository: FileRepository,
    private readonly platform: Platform,
  ) {}

  put({ sha256, path }: ReceivedFile): Promise<void> {
    return this.platform.blobs.put(sampleKey(sha256), path);
  }

  /** Returns the file's id. */
  async register(received: ReceivedFile): Promise<number> {
    const id = await this.repository.upsert(received);
    // A deletion holds the same row while it removes bytes, so from here on they stay.
    if (!(await this.platform.blobs.has(sampleKey(received.sha256)))) {
      throw new Refusal(
        'The file was removed from storage as it arrived, perhaps by an antivirus. Try again.',
        409,
      );
    }
    return id;
  }

  async addSighting(fileId: number, ...sightings: NewSighting[]): Promise<void> {
    for (const { uploadId, parentId, ...rest } of sightings) {
      const ids = { file_id: fileId, upload_id: uploadId, parent_id: parentId };
      await this.repository.addSighting({ ...ids, ...rest, seen_at: now() });
    }
    await this.repository.relist(fileId);
  }

  /** The file with `has_bytes` as the store has it now: an antivirus may take the bytes, or give them back. */
  async checked(file: VisibleFile): Promise<VisibleFile> {
    const isHeld = await this.platform.blobs.has(sampleKey(file.sha256));
    if (flag(isHeld) !== file.has_bytes) await this.repository.setHasBytes(file.id, isHeld);
    return { ...file, has_bytes: flag(isHeld) };
  }

  withLocalFile<T>(file: VisibleFile, use: (path: string) => Promise<T>): Promise<T> {
    return this.noticingLoss(file, this.platform.blobs.withLocalFile(sampleKey(file.sha256), use));
  }

  read(file: VisibleFile): Promise<Readable> {
    return this.noticingLoss(file, this.platform.blobs.read(sampleKey(file.sha256)));
  }

  private async noticingLoss<T>(file: VisibleFile, access: Promise<T>): Promise<T> {
    try {
      return await access;
    } catch (error) {
      if (!(error instanceof MissingBlob)) throw error;
      await this.checked(file);
      throw bytesAreGone(file);
    }
  }
}
