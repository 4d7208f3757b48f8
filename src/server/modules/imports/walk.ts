import { readdir, realpath, stat } from 'node:fs/promises';
import { sep } from 'node:path';
import { codeOf, messageOf, Refusal } from '../../platform/errors';

/** Paths are bytes, because samples come with names that are no valid text. */
export type Found = { path: Buffer; problem?: string };

export const describeFileError = (error: unknown): string => codeOf(error) ?? messageOf(error);

async function* inFolder(folder: Buffer, leftOut: Buffer): AsyncIterable<Found> {
  if (folder.equals(leftOut)) return;
  let entries;
  try {
    entries = await readdir(folder, { encoding: 'buffer', withFileTypes: true });
  } catch (error) {
    yield { path: folder, problem: `The folder cannot be read (${describeFileError(error)}).` };
    return;
  }
  for (const entry of entries.sort((a, b) => a.name.compare(b.name))) {
    const path = Buffer.concat([folder, Buffer.from(sep), entry.name]);
    // Links are not followed: one among samples could point at this machine's secrets.
    if (entry.isDirectory()) yield* inFolder(path, leftOut);
    else if (entry.isFile()) yield { path };
  }
}

/** The regular files at and under the paths, but none in the folder `leftOut`. A path that does not exist refuses them all. */
export async function findFiles(paths: string[], leftOut: string): Promise<Found[]> {
  const found: Found[] = [];
  for (const given of paths) {
    const stats = await stat(given).catch((error: unknown) => {
      throw new Refusal(`Cannot read ${given} (${describeFileError(error)}).`);
    });
    if (stats.isFile()) found.push({ path: Buffer.from(given) });
    else if (!stats.isDirectory()) throw new Refusal(`${given} is neither a file nor a folder.`);
    else {
      const [folder, own] = [await realpath(given, 'buffer'), await realpath(leftOut, 'buffer')];
      for await (const file of inFolder(folder, own)) found.push(file);
    }
  }
  return found;
}
