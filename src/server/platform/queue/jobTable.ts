import { sql, type Selectable, type Updateable } from 'kysely';
import type { QueueState } from '../../../contract/schemas/admin';
import type { Database } from '../database/database';
import type { Tables } from '../database/tables';
import { toJson } from '../database/tables/columns';
import { fromNow, now, SECOND } from '../time';

/** A worker renews the lease of its jobs. When it is killed, they fall due again after this long. */
export const LEASE_MS = 10 * SECOND;

export type Job = Selectable<Tables['jobs']>;

export class JobTable {
  constructor(private readonly database: Database) {}

  /** A job's turn comes after its lane's last. An idle lane joins at the turn being served, not at the back. */
  async insert(kind: string, payload: unknown, lane: string): Promise<void> {
    const turn = sql<number>`coalesce(
      (select max(turn) + 1 from jobs where kind = ${kind} and lane = ${lane}),
      (select turn from jobs where kind = ${kind} and starts = 0 order by turn limit 1),
      0)`;
    await this.database.sql
      .insertInto('jobs')
      .values({ kind, payload: toJson(payload), lane, turn, due_at: now(), created_at: now() })
      .execute();
  }

  async claim(kind: string): Promise<Job | undefined> {
    // Look before taking the write lock: most of the time there is nothing to do.
    const next = await this.database.sql
      .selectFrom('jobs')
      .select('id')
      .where('kind', '=', kind)
      .where('due_at', '<=', now())
      .orderBy('turn')
      .orderBy('id')
      .limit(1)
      .executeTakeFirst();
    if (!next) return undefined;
    const claimed = await this.database.sql
      .updateTable('jobs')
      .set((eb) => ({ is_running: 1, starts: eb('starts', '+', 1), due_at: fromNow(LEASE_MS) }))
      .where('id', '=', next.id)
      .where('due_at', '<=', now())
      .returningAll()
      .executeTakeFirst();
    return claimed ?? this.claim(kind);
  }

  renew(ids: number[]): Promise<void> {
    return this.updateRunning(ids, { due_at: fromNow(LEASE_MS) });
  }

  release(ids: number[]): Promise<void> {
    return this.updateRunning(ids, { is_running: 0, due_at: now() });
  }

  retryLater({ id, failures }: Job, delayMs: number): Promise<void> {
    return this.updateRunning([id], { is_running: 0, failures: failures + 1, due_at: fromNow(delayMs) });
  }

  async remove(id: number): Promise<void> {
    await this.database.sql.deleteFrom('jobs').where('id', '=', id).execute();
  }

  state(): Promise<QueueState[]> {
    return this.database.sql
      .selectFrom('jobs')
      .select(({ fn }) => [
        'kind',
        fn.countAll<number>().filterWhere('is_running', '=', 0).as('waiting'),
        fn.countAll<number>().filterWhere('is_running', '=', 1).as('running'),
        fn.countAll<number>().filterWhere('failures', '>', 0).as('retrying'),
        fn.min('created_at').as('oldest'),
      ])
      .groupBy('kind')
      .orderBy('kind')
      .execute();
  }

  private async updateRunning(ids: number[], changes: Updateable<Tables['jobs']>): Promise<void> {
    if (ids.length === 0) return;
    await this.database.sql
      .updateTable('jobs')
      .set(changes)
      .where('id', 'in', ids)
      .where('is_running', '=', 1)
      .execute();
  }
}
