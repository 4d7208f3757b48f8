import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { codeOf, unlessMissing } from '../errors';
import { DAY } from '../time';

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Paths for files and folders that are needed for a moment. Each name starts with its process's id. */
export class TemporaryFiles {
  constructor(private readonly folder: string) {}

  /** Lends an unused path, and removes whatever is there when `use` ends. */
  async with<T>(use: (temporaryPath: string) => Promise<T>): Promise<T> {
    const temporaryPath = path.join(this.folder, `${process.pid}-${randomUUID()}`);
    try {
      return await use(temporaryPath);
    } finally {
      if (existsSync(temporaryPath)) await rm(temporaryPath, { force: true, recursive: true });
    }
  }

  /** Removes what killed processes left behind. Ids come round again, so age counts too. */
  async sweep(): Promise<void> {
    for (const name of await readdir(this.folder)) {
      const file = path.join(this.folder, name);
      const stats = await unlessMissing(stat(file));
      const isLeftOver = stats && (!isRunning(parseInt(name, 10)) || stats.mtimeMs < Date.now() - DAY);
      if (isLeftOver) await rm(file, { force: true, recursive: true });
    }
  }
}
