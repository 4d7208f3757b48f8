import { createHash } from 'node:crypto';
import { open, type FileHandle } from 'node:fs/promises';
import { formatBytes } from '../../../contract/bytes';
import { MIB } from '../../../contract/limits';
import { MANIFEST, type Watcher } from './manifest';

// A backup is a tar archive and then one line, the SHA-256 of all before it. `tar` passes over that line.

const sealOf = (sha256: string): string => `\nAssay backup, SHA-256 ${sha256}\n`;
const SEAL_BYTES = sealOf('0'.repeat(64)).length;

export async function* sealed(archive: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  const hash = createHash('sha256');
  for await (const chunk of archive) {
    hash.update(chunk);
    yield chunk;
  }
  yield Buffer.from(sealOf(hash.digest('hex')));
}

async function textAt(file: FileHandle, position: number, length: number): Promise<string> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer.toString('latin1', 0, bytesRead);
}

async function withFile<T>(path: string, use: (file: FileHandle) => Promise<T>): Promise<T> {
  const file = await open(path);
  return use(file).finally(() => file.close());
}

/** A tar archive starts with its first member's name. */
export const startsLikeBackup = (path: string): Promise<boolean> =>
  withFile(path, async (file) => (await textAt(file, 0, MANIFEST.length + 1)) === `${MANIFEST}\0`);

/** Reads the whole file, and throws unless every byte is as it was written. Returns the archive's length. */
export const checkSeal = (path: string, watcher: Watcher): Promise<number> =>
  withFile(path, async (file) => {
    const length = (await file.stat()).size - SEAL_BYTES;
    const seal = length > 0 ? await textAt(file, length, SEAL_BYTES) : '';
    if (seal !== sealOf(seal.slice(-65, -1))) {
      const isBackup = await startsLikeBackup(path);
      throw new Error(isBackup ? 'it is damaged: its end is missing.' : 'it is not an Assay backup.');
    }

    const hash = createHash('sha256');
    const archive = file.createReadStream({
      start: 0,
      end: length - 1,
      highWaterMark: MIB,
      autoClose: false,
    });
    for await (const chunk of archive) {
      watcher.signal.throwIfAborted();
      hash.update(chunk as Buffer);
      watcher.progress(`Verifying: ${formatBytes(archive.bytesRead)} of ${formatBytes(length)}`);
    }
    if (seal !== sealOf(hash.digest('hex'))) throw new Error('it is damaged: its checksum does not match.');
    return length;
  });
