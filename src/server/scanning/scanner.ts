import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import path from 'node:path';
import { MIB } from '../../contract/limits';
import type { RunJob } from './processes/jobs';
import { ProcessPool, type PoolOptions } from './processes/pool';
import { TreeScan } from './treeScan';
import type { EngineSpec, Sample, ScanOptions, ScanReport } from './types';

export type ScannerOptions = Partial<PoolOptions>;

export interface Scanner {
  /** Scans a file and all that it holds. Without options, the members' bytes are gone when it returns. */
  scan(sample: Sample, engines: EngineSpec[], options?: ScanOptions): Promise<ScanReport>;
  /** Runs any other job in the scan processes, under the same limits. */
  runJob: RunJob;
  processIds(): number[];
  close(): Promise<void>;
}

export function createScanner({
  processes = availableParallelism(),
  timeLimitMs = 120_000,
  idleMs = 45_000,
  maxSurplusBytes = 384 * MIB,
}: ScannerOptions = {}): Scanner {
  const pool = new ProcessPool({ processes, timeLimitMs, idleMs, maxSurplusBytes });
  const { runJob } = pool;

  const scan: Scanner['scan'] = (sample, engines, options) => {
    if (options) {
      const tree = new TreeScan(engines, { runJob, timeLimitMs }, options);
      return tree.scan(sample, 'member', { level: 0, passwords: options.passwords ?? [] });
    }
    const folder = path.join(tmpdir(), `assay-${randomUUID()}`);
    return scan(sample, engines, { folder }).finally(() => rm(folder, { recursive: true, force: true }));
  };

  return { scan, runJob, processIds: () => pool.processIds(), close: () => pool.close() };
}
