import type { QueueState } from '../../../contract/schemas/admin';
import type { Database } from '../database/database';
import type { Logger } from '../logger';
import { JobTable } from './jobTable';
import type { JobHandler, JobKind, Queue } from './queue';
import { Worker } from './worker';

/** The queue as a table of the database. */
export class EmbeddedQueue implements Queue {
  private readonly jobs: JobTable;
  private readonly workers = new Map<string, Pick<Worker<unknown>, 'wake' | 'stop'>>();

  constructor(
    private readonly database: Database,
    private readonly log: Logger,
  ) {
    this.jobs = new JobTable(database);
  }

  async add<Payload>({ name }: JobKind<Payload>, payload: Payload, lane: string): Promise<void> {
    await this.jobs.insert(name, payload, lane);
    this.database.afterCommit(() => this.workers.get(name)?.wake());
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
