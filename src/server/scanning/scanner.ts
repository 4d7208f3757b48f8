import { availableParallelism } from 'node:os';
import { MIB } from '../../contract/limits';
import { EngineFailure } from './failure';
import type { RunJob } from './processes/jobs';
import { ProcessPool, type PoolOptions } from './processes/pool';
import { heedKnownGood } from './results';
import { runEngine } from './runEngine';
import type { EngineSpec, FileFacts, Sample, ScanReport } from './types';

export type ScannerOptions = Partial<PoolOptions>;

export interface Scanner {
  scan(sample: Sample, engines: EngineSpec[]): Promise<ScanReport>;
  /** Runs any other job in the scan processes, under the same limits. */
  runJob: RunJob;
  processIds(): number[];
  close(): Promise<void>;
}

const NO_FACTS: FileFacts = {
  fileType: null,
  magicType: null,
  mimeType: null,
  typeGuesses: [],
  creationTime: null,
  imphash: null,
  ssdeep: null,
  tlsh: null,
  indicators: [],
};

export function createScanner({
  processes = availableParallelism(),
  timeLimitMs = 120_000,
  idleMs = 45_000,
  maxSurplusBytes = 384 * MIB,
}: ScannerOptions = {}): Scanner {
  const pool = new ProcessPool({ processes, timeLimitMs, idleMs, maxSurplusBytes });
  const { runJob } = pool;

  async function scan(sample: Sample, engines: EngineSpec[]): Promise<ScanReport> {
    const facts = await runJob('readFacts', sample).catch(() => NO_FACTS);
    const results = await Promise.all(
      engines.map((engine) =>
        runEngine(engine, sample, { facts, runJob, timeLimitMs, hasEncryptedContents: false }),
      ),
    );
    const gaps = await runJob('findUnopened', sample).catch((error: unknown) => {
      const { message, remedy } = EngineFailure.from(error);
      return [{ engine: null, reason: `It could not be checked for contents. ${message}`, remedy }];
    });
    return { facts, results: heedKnownGood(results), gaps };
  }

  return { scan, runJob, processIds: () => pool.processIds(), close: () => pool.close() };
}
