import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { formatBytes } from '../../../contract/bytes';
import { MIB } from '../../../contract/limits';
import { Refusal } from '../errors';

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
  let size = 0;

  async function* hashed(): AsyncIterable<Uint8Array> {
    for await (const chunk of source) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge(maxBytes);
      for (const hash of [md5, sha1, sha256]) hash.update(chunk);
      yield chunk;
    }
  }

  const file = createWriteStream(path, { flags: 'wx', mode: 0o600, highWaterMark: MIB });
  try {
    await pipeline(hashed, file);
  } finally {
    // A failed pipeline returns while the file may still be opening, and the caller is about to remove it.
    if (!file.closed) await new Promise<void>((resolve) => file.once('close', resolve));
  }
  return { path, size, md5: md5.digest('hex'), sha1: sha1.digest('hex'), sha256: sha256.digest('hex') };
}
