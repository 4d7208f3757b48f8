import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { formatBytes } from '../../../contract/bytes';
import { MIB } from '../../../contract/limits';
import { Refusal } from '../errors';
import { SharedFlush } from '../sharedFlush';

// The disk then works while the hashes do. Left to the end, the flush of a large file takes as long again.
const FLUSH_EVERY_BYTES = 16 * MIB;
// Hashing stops whenever this is full, until it is empty. It fills only while the disk lags.
const WRITE_AHEAD_BYTES = 16 * MIB;

export interface ReceivedFile {
  path: string;
  size: number;
  md5: string;
  sha1: string;
  sha256: string;
}

export const tooLarge = (maxBytes: number): Refusal =>
  new Refusal(`The file is larger than the limit of ${formatBytes(maxBytes)}.`, 413);

/** Writes a stream to a new file that only we can read, hashing it in the same pass. */
export async function receive(
  source: AsyncIterable<Uint8Array>,
  path: string,
  maxBytes: number,
): Promise<ReceivedFile> {
  const [md5, sha1, sha256] = [createHash('md5'), createHash('sha1'), createHash('sha256')];
  const disk = new SharedFlush(path);
  const flushes: Promise<void>[] = [];
  let size = 0;

  function startFlush(): void {
    const flushed = disk.flush();
    flushed.catch((error: Error) => file.destroy(error));
    flushes.push(flushed);
  }

  async function* hashed(): AsyncIterable<Uint8Array> {
    for await (const chunk of source) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge(maxBytes);
      if (file.bytesWritten > (flushes.length + 1) * FLUSH_EVERY_BYTES) startFlush();
      for (const hash of [md5, sha1, sha256]) hash.update(chunk);
      yield chunk;
    }
  }

  const file = createWriteStream(path, { flags: 'wx', mode: 0o600, highWaterMark: WRITE_AHEAD_BYTES });
  try {
    await pipeline(hashed, file);
    // The system reports a failed write to one flush only, so none may go unheard.
    await Promise.all(flushes);
  } finally {
    await disk.close();
    // A failed pipeline returns while the file may still be opening, and the caller is about to remove it.
    if (!file.closed) await new Promise<void>((resolve) => file.once('close', resolve));
  }
  return { path, size, md5: md5.digest('hex'), sha1: sha1.digest('hex'), sha256: sha256.digest('hex') };
}
