import { EngineFailure } from '../failure';
import type { JobReply, JobRequest, RunJob } from './jobs';
import { ProcessCrash, ScanProcess } from './scanProcess';

export interface PoolOptions {
  processes: number;
  timeLimitMs: number;
  /** A process that has had no work for this long ends. */
  idleMs: number;
  /** A process keeps the memory of its largest scan, so one that holds more than this is replaced. */
  maxSurplusBytes: number;
}

/** Scan processes, started when there is work for them. */
export class ProcessPool {
  private readonly busy = new Set<ScanProcess>();
  private readonly idle: { process: ScanProcess; timer: NodeJS.Timeout }[] = [];
  private readonly waiting: (() => void)[] = [];
  private turnsTaken = 0;
  private isClosed = false;

  constructor(private readonly options: PoolOptions) {}

  /** A crash may be the machine's fault, so it gets a second try. A hang has had all of its time. */
  readonly runJob: RunJob = async (name, ...args): Promise<never> => {
    const reply = await this.attempt({ name, args }).catch((error: unknown) => {
      if (error instanceof ProcessCrash) return this.attempt({ name, args });
      throw error;
    });
    if ('error' in reply) throw new EngineFailure(reply.error);
    return reply.value as never;
  };

  processIds(): number[] {
    return this.all().flatMap(({ pid, isAlive }) => (isAlive && pid ? [pid] : []));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const { timer } of this.idle) clearTimeout(timer);
    await Promise.all(this.all().map((process) => process.end()));
  }

  private all(): ScanProcess[] {
    return [...this.busy, ...this.idle.map(({ process }) => process)];
  }

  private async attempt(request: JobRequest): Promise<JobReply> {
    if (this.turnsTaken < this.options.processes) this.turnsTaken++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await this.runInProcess(request);
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.turnsTaken--;
    }
  }

  private async runInProcess(request: JobRequest): Promise<JobReply> {
    if (this.isClosed) throw new EngineFailure('The server stopped before the scan was through.');
    const process = this.takeIdle() ?? new ScanProcess();
    this.busy.add(process);
    try {
      const reply = await process.run(request, this.options.timeLimitMs);
      if (reply.surplusBytes > this.options.maxSurplusBytes) await process.end();
      return reply;
    } finally {
      this.busy.delete(process);
      if (process.isAlive) this.rest(process);
    }
  }

  // The most recently used one, so that under a light load the others reach their idle limit.
  private takeIdle(): ScanProcess | undefined {
    for (let entry = this.idle.pop(); entry; entry = this.idle.pop()) {
      clearTimeout(entry.timer);
      if (entry.process.isAlive) return entry.process;
    }
    return undefined;
  }

  private rest(process: ScanProcess): void {
    const timer = setTimeout(() => void process.end(), this.options.idleMs);
    this.idle.push({ process, timer });
  }
}
