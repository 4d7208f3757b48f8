import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import type * as Ssdeep from '../src/server/scanning/analyzers/identity/ssdeep';
import type * as Tlsh from '../src/server/scanning/analyzers/identity/tlsh';
import type * as Sources from '../src/server/scanning/analyzers/source';
import { built } from './support/built';
import { compare, millisecondsOf, rowOf, type Benchmark } from './support/measure';

// One large program, so that starting a tool is no part of its time.
const FILE = process.execPath;

export const fuzzyHashes: Benchmark = async function* () {
  const { Source } = built<typeof Sources>('scanning/analyzers/source');
  const hashes = [
    {
      name: 'ssdeep',
      hash: built<typeof Ssdeep>('scanning/analyzers/identity/ssdeep').ssdeep,
      tool: ['ssdeep', '-s'],
    },
    { name: 'TLSH', hash: built<typeof Tlsh>('scanning/analyzers/identity/tlsh').tlsh, tool: ['tlsh', '-f'] },
  ];
  const speedOf = (work: () => unknown) => async () =>
    statSync(FILE).size / 1000 / (await millisecondsOf(work));

  for (const { name, hash, tool } of hashes) {
    let digest = '';
    const ours = async (): Promise<string> =>
      (digest = String(await Source.withFile(FILE, hash)).replace(/^T1/, ''));
    const baseline = (): void =>
      assert(execFileSync(tool[0], [tool[1], FILE], { encoding: 'utf8' }).includes(digest));
    yield rowOf(name, 'MB/s', await compare(3, speedOf(ours), speedOf(baseline)), { atLeast: 0.5 });
  }
};
