import type { QueueState } from '../../../contract/schemas/admin';

export interface JobKind<Payload> {
  name: string;
  /** How often a job may throw before it is given up. The waits between double from one second to one minute. */
  attempts: number;
  /** Never set: it ties the payload's type to the kind. */
  payload?: Payload;
}

export interface JobHandler<Payload> {
  concurrency: number;
  /** Runs at least once for each job, so it must bear running twice. A `Refusal` is not tried again. */
  run(payload: Payload, stopping: AbortSignal): Promise<void>;
  /** Records that the job has failed for good. */
  giveUp?(payload: Payload, error: unknown): Promise<void>;
}

/** Durable background work. */
export interface Queue {
  /** Joins the current transaction. Lanes take turns, so that a long one does not hold up the others. */
  add<Payload>(kind: JobKind<Payload>, payload: Payload, lane: string): Promise<void>;
  /** Starts working on a kind of job in this process. */
  work<Payload>(kind: JobKind<Payload>, handler: JobHandler<Payload>): void;
  state(): Promise<QueueState[]>;
  /** Stops taking jobs. Those that do not end within a moment go back to the queue. */
  stop(): Promise<void>;
}

export const laneOf = (accountId: number): string => `account:${accountId}`;
