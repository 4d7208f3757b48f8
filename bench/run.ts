import { availableParallelism, cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { detailsUnderLoad } from './detailsUnderLoad';
import { firstScreen } from './firstScreen';
import { fuzzyHashes } from './fuzzyHashes';
import { idleMemory } from './idleMemory';
import { largeStore } from './largeStore';
import { largeUpload } from './largeUpload';
import { similarFiles } from './similarFiles';
import { smallUploads } from './smallUploads';
import type { Benchmark } from './support/measure';
import { yara } from './yara';

const BENCHMARKS: Record<string, Benchmark> = {
  'small-uploads': smallUploads,
  yara,
  'large-upload': largeUpload,
  'fuzzy-hashes': fuzzyHashes,
  'large-store': largeStore,
  'similar-files': similarFiles,
  'under-load': detailsUnderLoad,
  'first-screen': firstScreen,
  'idle-memory': idleMemory,
};

const printCells = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { rules: { type: 'string' }, database: { type: 'string' } },
  });
  const unknown = positionals.find((name) => !(name in BENCHMARKS));
  if (unknown)
    throw new Error(
      `There is no benchmark "${unknown}". Choose from: ${Object.keys(BENCHMARKS).join(', ')}.`,
    );

  console.log(
    `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}\n`,
  );
  printCells('Work', 'Assay', 'Baseline', 'Ratio', 'Target', 'Met');
  printCells(...Array<string>(6).fill('---'));
  for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
    for await (const { work, ours, baseline, ratio, target, isMet } of BENCHMARKS[name](values)) {
      printCells(work, ours, baseline, ratio.toPrecision(3), target, isMet ? 'yes' : 'no');
    }
  }
}

main().catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
