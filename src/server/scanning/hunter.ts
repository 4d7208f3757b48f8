import { createHash } from 'node:crypto';
import { MIB } from '../../contract/limits';
import type { RulesCheck } from '../../contract/schemas/hunts';
import { ProcessPool } from './processes/pool';
import type { Externals } from './yara/runtime';

const CHECK_LIMIT_MS = 30_000;

const oneProcess = (timeLimitMs: number): ProcessPool =>
  new ProcessPool({ processes: 1, timeLimitMs, idleMs: 45_000, maxSurplusBytes: 384 * MIB });

export type MatchFile = (path: string, externals: Externals) => Promise<string[]>;

/** Runs analysts' rules, in processes of its own: however they behave, no scan waits for them. */
export class Hunter {
  // Apart, so that the editor gets its answer while a hunt runs.
  private readonly checking = oneProcess(CHECK_LIMIT_MS);
  private matching: ProcessPool;

  constructor(private readonly timeLimitMs: number) {
    this.matching = oneProcess(timeLimitMs);
  }

  check(text: string): Promise<RulesCheck> {
    return this.checking.runJob('checkHunt', text);
  }

  /** The function that it returns throws when the rules do not finish. */
  matcherFor(text: string): MatchFile {
    const key = createHash('sha256').update(text).digest('hex');
    const { runJob } = this.matching;
    return async (path, externals) =>
      (await runJob('matchHunt', { key }, path, externals)) ??
      (await runJob('matchHunt', { key, text }, path, externals)) ??
      [];
  }

  /** Ends the file that is being matched. Matchers made before this fail from now on. */
  interrupt(): Promise<void> {
    const interrupted = this.matching;
    this.matching = oneProcess(this.timeLimitMs);
    return interrupted.close();
  }

  async close(): Promise<void> {
    await Promise.all([this.checking.close(), this.matching.close()]);
  }
}
