import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Queue } from '../../platform/queue/queue';
import { SECOND } from '../../platform/time';
import type { EngineMeter } from '../engines/meter';

const buckets = [0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60];

/** Figures for Prometheus. Those of requests are this process's; those of the queue and the engines are the whole store's. */
export class MetricsService {
  private readonly registry = new Registry();

  readonly requestTime = new Histogram({
    ...this.named('request_seconds', 'Time to answer a request'),
    labelNames: ['method', 'route', 'status'],
    buckets,
  });

  readonly dashboardLatency = new Histogram({
    ...this.named('dashboard_request_seconds', 'Duration of API calls as browsers measured it'),
    buckets,
  });

  readonly dashboardLoads = new Counter(
    this.named('dashboard_loads_total', 'Times that a browser loaded the dashboard'),
  );

  constructor(
    private readonly queue: Queue,
    private readonly engines: EngineMeter,
  ) {}

  async scrape(): Promise<{ type: string; text: string }> {
    const stored = new Registry();
    await this.readQueue([stored]);
    await this.readEngines([stored]);
    return { type: stored.contentType, text: await Registry.merge([this.registry, stored]).metrics() };
  }

  private async readQueue(registers: Registry[]): Promise<void> {
    const depth = new Gauge({
      ...this.named('queue_jobs', 'Jobs in the queue', registers),
      labelNames: ['kind', 'state'],
    });
    const age = new Gauge({
      ...this.named('queue_oldest_seconds', 'Age of the oldest job', registers),
      labelNames: ['kind'],
    });
    // An empty queue has no rows, and an alert on scans still needs its series.
    const idle = { kind: 'scan', waiting: 0, running: 0, oldest: null };
    for (const { kind, waiting, running, oldest } of [idle, ...(await this.queue.state())]) {
      depth.set({ kind, state: 'waiting' }, waiting);
      depth.set({ kind, state: 'running' }, running);
      age.set({ kind }, oldest ? (Date.now() - Date.parse(oldest)) / SECOND : 0);
    }
  }

  private async readEngines(registers: Registry[]): Promise<void> {
    const counter = (name: string, help: string): Counter =>
      new Counter({ ...this.named(name, help, registers), labelNames: ['engine'] });
    const runs = counter('engine_runs_total', 'Files given to an engine');
    const failures = counter('engine_failures_total', 'Files that an engine did not finish');
    const seconds = counter('engine_seconds_total', 'Time that an engine took');
    for (const { engine, ...totals } of await this.engines.totals()) {
      runs.inc({ engine }, totals.runs);
      failures.inc({ engine }, totals.failures);
      seconds.inc({ engine }, totals.microseconds / 1e6);
    }
  }

  private named(
    name: string,
    help: string,
    registers = [this.registry],
  ): { name: string; help: string; registers: Registry[] } {
    return { name: `assay_${name}`, help, registers };
  }
}
