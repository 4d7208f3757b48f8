import type { QueueState } from '../../../contract/schemas/admin';
import type { Database } from '../database/database';
import type { Logger } from '../logger';
import { JobTable } from './jobTable';
import type { JobHandler, JobKind, Queue } from './queue';
import { Worker } from './worker';

const JOB_ADDED = 'jobAdded';

/** The queue as a table, on either database: a job commits with its records, and a backup carries it. */
export class DatabaseQueue implements Queue {
  private readonly jobs: JobTable;
  private readonly workers = new Map<string, Pick<Worker<unknown>, 'wake' | 'stop'>>();

  constructor(
    private readonly database: Database,
    private readonly log: Logger,
  ) {
    this.jobs = new JobTable(database);
    database.signals.on(JOB_ADDED, (name: string) => this.workers.get(name)?.wake());
  }

  async add<Payload>({ name }: JobKind<Payload>, payload: Payload, lane: string): Promise<void> {
    await this.jobs.insert(name, payload, lane);
    this.database.afterCommit(() => this.database.signals.send(JOB_ADDED, name));
  }

  work<Payload>(kind: JobKind<Payload>, handler: JobHandler<Payload>): void {
    this.workers.set(kind.name, new Worker(this.jobs, kind, handler, this.log.child({ kind: kind.name })));
  }

  state(): Promise<QueueState[]> {
    return this.jobs.state();
  }

  async stop(): Promise<void> {
    await Promise.all([...this.workers.values()].map((worker) => worker.stop()));
  }
}
