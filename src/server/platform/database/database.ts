import { AsyncLocalStorage } from 'node:async_hooks';
import { codeOf } from '../errors';
import type { Backend, Sql } from './backend';
import { Signals } from './signals';

const DEADLOCK = '40P01';

interface OpenTransaction {
  sql: Sql;
  afterCommit: (() => void)[];
}

/**
 * The database, with transactions that follow the call: whatever runs inside `transaction`, in any
 * repository or in the queue, joins it without being handed anything.
 */
export class Database {
  readonly signals = new Signals();
  private readonly current = new AsyncLocalStorage<OpenTransaction | undefined>();

  constructor(readonly backend: Backend) {}

  get sql(): Sql {
    return this.current.getStore()?.sql ?? this.backend.kysely;
  }

  /** Runs alone: no other transaction runs meanwhile, in any process, on either database. So keep `work` short. */
  transaction<T>(work: () => Promise<T>): Promise<T> {
    return this.run(work, false);
  }

  /**
   * For the busiest work. On PostgreSQL it runs beside others of its kind, though never beside a `transaction`.
   * `work` must lock a row before it decides anything by it, and bear starting again after a deadlock.
   */
  async concurrentTransaction<T>(work: () => Promise<T>): Promise<T> {
    if (this.current.getStore()) return work();
    try {
      return await this.run(work, true);
    } catch (error) {
      if (codeOf(error) !== DEADLOCK) throw error;
      // Beside the same rival it could deadlock again and again.
      return this.transaction(work);
    }
  }

  /** For work that begins and ends its own transaction. */
  onOneConnection<T>(work: () => Promise<T>): Promise<T> {
    return this.backend.kysely
      .connection()
      .execute((sql) => this.current.run({ sql, afterCommit: [] }, work));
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

  async close(): Promise<void> {
    await this.signals.close();
    await this.backend.kysely.destroy();
  }

  private async run<T>(work: () => Promise<T>, isConcurrent: boolean): Promise<T> {
    if (this.current.getStore()) return work();
    const afterCommit: (() => void)[] = [];
    const result = await this.backend.kysely.transaction().execute(async (sql) => {
      await this.backend.takeTurn?.(sql, isConcurrent);
      return this.current.run({ sql, afterCommit }, work);
    });
    for (const callback of afterCommit) callback();
    return result;
  }
}
