import { createReadStream, createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { explainS3, isNotFound, type Bucket } from './s3Bucket';
import { MissingBlob, type BlobInfo, type BlobStore } from './store';
import type { TemporaryFiles } from './temporaryFiles';

/** Blobs as objects of an S3 bucket. */
export class S3Store implements BlobStore {
  constructor(
    private readonly bucket: Bucket,
    private readonly temporaryFiles: TemporaryFiles,
  ) {}

  get place(): string {
    return this.bucket.place;
  }

  async put(key: string, temporaryFile: string): Promise<void> {
    const content = createReadStream(temporaryFile);
    try {
      await this.bucket.upload({ ...this.objectAt(key), Body: content }).catch(explainS3);
    } finally {
      content.destroy();
    }
    await rm(temporaryFile);
  }

  has(key: string): Promise<boolean> {
    return this.bucket.client.headObject(this.objectAt(key)).then(
      () => true,
      (error: unknown) => (isNotFound(error) ? false : explainS3(error)),
    );
  }

  async read(key: string): Promise<Readable> {
    const { Body } = await this.bucket.client.getObject(this.objectAt(key)).catch((error: unknown) => {
      if (isNotFound(error)) throw new MissingBlob();
      return explainS3(error);
    });
    return Body as Readable;
  }

  withLocalFile<T>(key: string, use: (file: string) => Promise<T>): Promise<T> {
    return this.temporaryFiles.with(async (file) => {
      await pipeline(await this.read(key), createWriteStream(file, { flags: 'wx', mode: 0o600 }));
      return use(file);
    });
  }

  async remove(key: string): Promise<void> {
    await this.bucket.client.deleteObject(this.objectAt(key)).catch(explainS3);
  }

  async *list(folder: string): AsyncIterable<BlobInfo> {
    const { client, name, prefix } = this.bucket;
    let next: string | undefined;
    do {
      const page = await client
        .listObjectsV2({ Bucket: name, Prefix: `${prefix}${folder}/`, ContinuationToken: next })
        .catch(explainS3);
      for (const { Key = '', LastModified = new Date() } of page.Contents ?? []) {
        // Some servers list folders as objects.
        if (!Key.endsWith('/')) yield { key: Key.slice(prefix.length), storedAt: LastModified.toISOString() };
      }
      next = page.NextContinuationToken;
    } while (next);
  }

  close(): void {
    this.bucket.client.destroy();
  }

  private objectAt(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket.name, Key: this.bucket.prefix + key };
  }
}
