import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives `use` the path of a file with these bytes, and removes it afterwards. */
export async function withSaved(bytes, use) {
  const folder = await mkdtemp(join(tmpdir(), 'assay-sample-'));
  try {
    await writeFile(join(folder, 'sample'), bytes);
    return await use(join(folder, 'sample'));
  } finally {
    await rm(folder, { recursive: true });
  }
}
