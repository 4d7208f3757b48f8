import { randomBytes } from 'node:crypto';
import { lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const PROGRAMS = '/usr/bin';

/** The system's programs in the order of their names, until they make up that many bytes. */
export function systemPrograms(bytes: number): { path: string; size: number }[] {
  let left = bytes;
  return readdirSync(PROGRAMS)
    .sort()
    .map((name) => ({ path: path.join(PROGRAMS, name), stats: lstatSync(path.join(PROGRAMS, name)) }))
    .filter(
      ({ stats }) =>
        stats.isFile() && stats.size > 1000 && stats.size < bytes / 10 && (left -= stats.size) > 0,
    )
    .map(({ path, stats }) => ({ path, size: stats.size }));
}

let program: Buffer | undefined;

/** Pieces of a real program, with its code and its strings. A random start makes each a file that was never seen. */
export function newFiles(count: number, size: number): Buffer[] {
  const source = (program ??= readFileSync(process.execPath));
  const step = Math.floor((source.length - size) / count);
  return Array.from({ length: count }, (_, index) =>
    Buffer.concat(
      [
        Buffer.from(`piece ${randomBytes(8).toString('hex')}\0`),
        source.subarray(index * step, index * step + size),
      ],
      size,
    ),
  );
}

/** A new file of that many MiB, as chunks that share their memory. */
export function newLargeFile(mebibytes: number): Buffer[] {
  const pieces = newFiles(32, 2 ** 20);
  return Array.from({ length: mebibytes }, (_, index) => pieces[index % pieces.length]);
}

/** It goes when the process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'assay-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
