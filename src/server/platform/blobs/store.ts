import type { Readable } from 'node:stream';

/** The store has no bytes under that key. */
export class MissingBlob extends Error {}

export interface BlobInfo {
  key: string;
  storedAt: string;
}

/** Keeps bytes under keys that are shaped like paths, such as `archives/<id>`. Keys never come from users. */
export interface BlobStore {
  /** Where the bytes are, for messages. */
  readonly place: string;
  /** Takes over a temporary file. When this returns, the bytes survive a power cut. */
  put(key: string, temporaryFile: string): Promise<void>;
  has(key: string): Promise<boolean>;
  /** Throws `MissingBlob`. */
  read(key: string): Promise<Readable>;
  /** Lends the bytes as a file on this machine, to read only. Throws `MissingBlob`. */
  withLocalFile<T>(key: string, use: (file: string) => Promise<T>): Promise<T>;
  /** Does nothing when there is no such key. */
  remove(key: string): Promise<void>;
  /** All that is under a folder, such as `archives`. */
  list(folder: string): AsyncIterable<BlobInfo>;
  close?(): void;
}

export const SAMPLES_FOLDER = 'samples';

export async function holdsSamples(blobs: BlobStore): Promise<boolean> {
  for await (const { key } of blobs.list(SAMPLES_FOLDER)) if (key) return true;
  return false;
}
