import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { decodeText } from '../text';
import type { RuleFile } from './statements';

/** Hidden files include the `._x.yar` that macOS adds to archives, and all of `.git`. */
export const isRuleFile = (name: string): boolean =>
  /\.(yara?|yr|rules?)$/i.test(name) && !/(^|\/)\.[^./]/.test(name);

export async function readRuleFolder(folder: string): Promise<RuleFile[]> {
  const files: RuleFile[] = [];
  for (const entry of (await readdir(folder, { recursive: true })).sort()) {
    const name = entry.split(path.sep).join('/');
    if (!isRuleFile(name)) continue;
    const bytes = await readFile(path.join(folder, entry)).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EISDIR') throw error;
    });
    if (bytes) files.push({ path: name, text: decodeText(bytes) });
  }
  return files;
}

export const packDigest = (files: RuleFile[]): string =>
  createHash('sha256').update(JSON.stringify(files)).digest('hex');

/** Writes a pack where scan processes can read it, under a name that changes with its text. */
export async function cachePack(folder: string, files: RuleFile[]): Promise<string> {
  const file = path.join(folder, `${packDigest(files)}.json`);
  const partial = `${file}.${randomUUID()}`;
  await mkdir(folder, { recursive: true });
  await writeFile(partial, JSON.stringify(files));
  await rename(partial, file);
  return file;
}
