import type { Platform } from '../../platform/platform';
import { SECOND } from '../../platform/time';
import type { EngineSpec } from '../../scanning';
import { TotalsRepository, type EngineTotals } from './totalsRepository';

const SAVE_AFTER_MS = 5 * SECOND;

/** Counts each engine's runs, failures and time. The totals are in the database, because a worker has no port to be asked on. */
export class EngineMeter {
  private readonly repository: TotalsRepository;
  private readonly unsaved = new Map<string, EngineTotals>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly platform: Platform) {
    this.repository = new TotalsRepository(platform.database);
  }

  timed(engine: EngineSpec): EngineSpec {
    return {
      ...engine,
      scan: async (sample, context) => {
        const start = performance.now();
        let failures = 1;
        try {
          const findings = await engine.scan(sample, context);
          failures = 0;
          return findings;
        } finally {
          this.count(engine.name, failures, performance.now() - start);
        }
      },
    };
  }

  async totals(): Promise<EngineTotals[]> {
    await this.save();
    return this.repository.all();
  }

  /** Never fails: figures are not worth a scan. */
  async save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const counts = [...this.unsaved.values()];
    this.unsaved.clear();
    for (const totals of counts) {
      await this.repository
        .add(totals)
        .catch((error: unknown) => this.platform.log.warn({ err: error }, 'metrics not stored'));
    }
  }

  private count(engine: string, failures: number, milliseconds: number): void {
    const totals = this.unsaved.get(engine) ?? { engine, runs: 0, failures: 0, microseconds: 0 };
    totals.runs += 1;
    totals.failures += failures;
    totals.microseconds += Math.round(milliseconds * 1000);
    this.unsaved.set(engine, totals);
    this.timer ??= setTimeout(() => void this.save(), SAVE_AFTER_MS).unref();
  }
}
