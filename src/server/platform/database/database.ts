import { AsyncLocalStorage } from 'node:async_hooks';
import type { Kysely } from 'kysely';
import type { Tables } from './tables';

interface OpenTransaction {
  sql: Kysely<Tables>;
  afterCommit: (() => void)[];
}

/**
 * The database, with transactions that follow the call: whatever runs inside `transaction`, in any
 * repository or in the queue, joins it without being handed anything.
 */
export class Database {
  private readonly current = new AsyncLocalStorage<OpenTransaction | undefined>();

  constructor(private readonly kysely: Kysely<Tables>) {}

  get sql(): Kysely<Tables> {
    return this.current.getStore()?.sql ?? this.kysely;
  }

  /** Keep `work` short: on SQLite every other query waits for it. */
  async transaction<T>(work: () => Promise<T>): Promise<T> {
    if (this.current.getStore()) return work();
    const afterCommit: (() => void)[] = [];
    const result = await this.kysely
      .transaction()
      .execute((sql) => this.current.run({ sql, afterCommit }, work));
    for (const callback of afterCommit) callback();
    return result;
  }

  /** Calls back once the current transaction has committed, or at once outside of one. */
  afterCommit(callback: () => void): void {
    const transaction = this.current.getStore();
    if (transaction) transaction.afterCommit.push(callback);
    else callback();
  }

  /** Throws when the database does not answer. */
  async ping(): Promise<void> {
    await this.sql.selectNoFrom((eb) => eb.lit(1).as('alive')).execute();
  }

  close(): Promise<void> {
    return this.kysely.destroy();
  }
}
