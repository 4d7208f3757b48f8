import type { Database } from './database/database';

export type ServerEvent =
  | { type: 'jobSettled'; jobId: string; accountId: number }
  // With an account, the change is known to that account alone.
  | { type: 'fileChanged'; fileId: number; accountId?: number }
  | { type: 'noticeAdded'; accountId: number };

const TOPIC = 'event';

/**
 * Tells listeners that something stored has changed: on PostgreSQL those of every process, so an event must stay
 * under 7 kB. An event is a hint: the database has the truth.
 */
export class Events {
  constructor(private readonly database: Database) {}

  /** Inside a transaction, the event goes out when it commits. */
  publish(event: ServerEvent): void {
    this.database.afterCommit(() => this.database.signals.send(TOPIC, event));
  }

  /** Returns the function that stops listening. */
  subscribe(listener: (event: ServerEvent) => void): () => void {
    return this.database.signals.on(TOPIC, listener);
  }
}
