import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import type * as Scanning from '../src/server/scanning';
import type * as Externals from '../src/server/scanning/yara/runtime';
import { built } from './support/built';
import { scratchFolder, systemPrograms } from './support/inputs';
import { compare, inLanes, millisecondsOf, rowOf, type Benchmark } from './support/measure';

// So that there are matches to compare, whatever the pack finds.
const CANARY = { path: 'canary.yar', text: 'rule canary { strings: $a = "GNU coreutils" condition: $a }' };

export const yara: Benchmark = async function* ({ rules = path.join(__dirname, '../rules') }) {
  const { cachePack, createScanner, readRuleFolder } = built<typeof Scanning>('scanning');
  const { NO_EXTERNALS } = built<typeof Externals>('scanning/yara/runtime');
  const threads = availableParallelism();
  const folder = scratchFolder();
  const programs = systemPrograms(400e6);
  const megabytes = programs.reduce((sum, { size }) => sum + size, 0) / 1e6;

  const files = [...(await readRuleFolder(rules)), CANARY];
  const [source, compiled, list] = ['rules.yar', 'rules.yarc', 'programs.txt'].map((name) =>
    path.join(folder, name),
  );
  writeFileSync(source, files.map(({ text }) => text).join('\n'));
  writeFileSync(list, programs.map((program) => `${program.path}\n`).join(''));
  const externals = Object.keys(NO_EXTERNALS).map((name) => `--define=${name}=-`);
  execFileSync('yarac', ['--no-warnings', ...externals, source, compiled]);

  const scanner = createScanner({ processes: threads });
  try {
    const pack = { name: 'bench', path: await cachePack(folder, files) };
    const { ruleNames } = await scanner.runJob('checkPack', pack);
    let matches: string[] = [];

    async function ours(): Promise<void> {
      const found = await inLanes(threads, programs, async (program) => {
        const findings = await scanner.runJob('scanWithPack', pack, program.path, NO_EXTERNALS);
        return findings.map(({ name }) => `${name} ${program.path}`);
      });
      matches = found.flat().sort();
    }

    function baseline(): void {
      const args = ['-N', '-w', '-C', `--threads=${threads}`, '--scan-list', compiled, list];
      assert.deepEqual(execFileSync('yara', args, { encoding: 'utf8' }).trim().split('\n').sort(), matches);
    }

    const speedOf = (work: () => unknown) => async () => (1000 * megabytes) / (await millisecondsOf(work));
    const work = `YARA, ${(ruleNames.length - 1).toLocaleString('en')} rules on ${programs.length} programs`;
    yield rowOf(work, 'MB/s', await compare(5, speedOf(ours), speedOf(baseline)), { atLeast: 1.2 });
  } finally {
    await scanner.close();
  }
};
