import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readFacts } from '../../../src/server/scanning/analyzers/facts';

export async function factsOf(bytes) {
  const folder = await mkdtemp(join(tmpdir(), 'assay-facts-'));
  try {
    await writeFile(join(folder, 'sample'), bytes);
    return await readFacts({ path: join(folder, 'sample') });
  } finally {
    await rm(folder, { recursive: true });
  }
}
