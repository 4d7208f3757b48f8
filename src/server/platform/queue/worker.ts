import { setTimeout as sleep } from 'node:timers/promises';
import { fromJson } from '../database/tables/columns';
import { Refusal } from '../errors';
import type { Logger } from '../logger';
import { MINUTE, SECOND } from '../time';
import { LEASE_MS, type Job, type JobTable } from './jobTable';
import type { JobHandler, JobKind } from './queue';

// Retries, lapsed leases and jobs whose signal did not arrive are found by looking.
const POLL_MS = SECOND / 2;
const GRACE_MS = 2 * SECOND;
const MAX_RETRY_DELAY_MS = MINUTE;
// A killed server is rarely the job's fault, so it costs no attempt. This bound is for when it is.
const MAX_INTERRUPTIONS = 25;

/** Works on one kind of job. */
export class Worker<Payload> {
  private readonly running = new Map<number, Promise<void>>();
  private readonly stopping = new AbortController();
  private readonly timers: NodeJS.Timeout[];
  private filling = Promise.resolve();
  private isTaking = true;

  constructor(
    private readonly jobs: JobTable,
    private readonly kind: JobKind<Payload>,
    private readonly handler: JobHandler<Payload>,
    private readonly log: Logger,
  ) {
    this.timers = [
      setInterval(() => this.wake(), POLL_MS),
      setInterval(() => void jobs.renew([...this.running.keys()]).catch(this.logQueueFailure), LEASE_MS / 4),
    ];
    this.wake();
  }

  wake(): void {
    this.filling = this.filling.then(() => this.fill()).catch(this.logQueueFailure);
  }

  async stop(): Promise<void> {
    this.isTaking = false;
    this.timers.forEach(clearInterval);
    await this.filling;
    await Promise.race([Promise.all(this.running.values()), sleep(GRACE_MS, undefined, { ref: false })]);
    const unfinished = [...this.running.keys()];
    this.stopping.abort();
    await this.jobs.release(unfinished);
  }

  private async fill(): Promise<void> {
    while (this.isTaking && this.running.size < this.handler.concurrency) {
      const job = await this.jobs.claim(this.kind.name);
      if (!job) return;
      // Its lease ran out while this process stalled, and it is still at work here.
      if (this.running.has(job.id)) continue;
      const ended = this.attempt(job)
        .catch(this.logQueueFailure)
        .finally(() => {
          this.running.delete(job.id);
          this.wake();
        });
      this.running.set(job.id, ended);
    }
  }

  private async attempt(job: Job): Promise<void> {
    const payload = fromJson(job.payload) as Payload;
    try {
      if (job.starts - job.failures > MAX_INTERRUPTIONS)
        throw new Refusal('The job was interrupted too often.');
      await this.handler.run(payload, this.stopping.signal);
    } catch (error) {
      if (this.stopping.signal.aborted) return;
      const isFinal = error instanceof Refusal || job.failures + 1 >= this.kind.attempts;
      // A refusal is for the job's owner, and may quote what only they should see.
      if (!(error instanceof Refusal)) this.log.warn({ err: error, job: job.id, isFinal }, 'job failed');
      if (!isFinal)
        return this.jobs.retryLater(job, Math.min(SECOND * 2 ** job.failures, MAX_RETRY_DELAY_MS));
      await this.handler.giveUp?.(payload, error);
    }
    if (!this.stopping.signal.aborted) await this.jobs.remove(job.id);
  }

  // The job stays in the table, and falls due again when its lease ends.
  private readonly logQueueFailure = (error: unknown): void => this.log.error({ err: error }, 'queue failed');
}
