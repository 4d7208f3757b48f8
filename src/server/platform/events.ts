import { EventEmitter } from 'node:events';
import type { Database } from './database/database';

export type ServerEvent =
  { type: 'jobSettled'; jobId: string; accountId: number } | { type: 'fileChanged'; fileId: number };

/** Tells listeners that something stored has changed. An event is a hint: the database has the truth. */
export class Events {
  private readonly emitter = new EventEmitter<{ event: [ServerEvent] }>().setMaxListeners(0);

  constructor(private readonly database: Database) {}

  /** Inside a transaction, the event goes out when it commits. */
  publish(event: ServerEvent): void {
    this.database.afterCommit(() => this.emitter.emit('event', event));
  }

  /** Returns the function that stops listening. */
  subscribe(listener: (event: ServerEvent) => void): () => void {
    this.emitter.on('event', listener);
    return () => this.emitter.off('event', listener);
  }
}
