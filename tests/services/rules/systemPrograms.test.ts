import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readRuleFolder } from '../../../src/server/scanning';
import { NO_EXTERNALS } from '../../../src/server/scanning/yara/runtime';
import { eicar } from '../../support/samples/eicar';
import { useScanner } from '../../support/scanning';

const { scanner, pack, sample } = useScanner({ processes: 1 });

const programs = ['/usr/bin', '/usr/sbin'].flatMap((folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => join(folder, name)),
);

test('the starter pack flags none of this machine’s programs', async () => {
  const files = await readRuleFolder('rules');
  const { ref } = await pack(Object.fromEntries(files.map(({ path, text }) => [path, text])));
  const detectionsIn = async (path) =>
    (await scanner.runJob('scanWithPack', ref, path, NO_EXTERNALS))
      .filter(({ severity }) => severity !== 'info')
      .map(({ name }) => `${path}: ${name}`);

  expect(programs.length).toBeGreaterThan(200);
  expect(await detectionsIn(sample(eicar()).path)).toHaveLength(1);
  expect((await Promise.all(programs.map(detectionsIn))).flat()).toEqual([]);
}, 180_000);
