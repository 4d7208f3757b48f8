import type { Database } from '../../../platform/database/database';
import { flag, type Flag } from '../../../platform/database/tables/columns';
import { now } from '../../../platform/time';

// Each statement is its own short transaction, so that a running server keeps its turn at the database.
const BATCH = 5000;

export interface ListRow {
  id: number;
  name: string;
  is_good: Flag;
  hash_count: number;
  added_at: string;
}

export class HashListRepository {
  constructor(private readonly database: Database) {}

  lists(): Promise<ListRow[]> {
    return this.database.sql
      .selectFrom('hash_lists')
      .selectAll()
      .where('name', 'is not', null)
      .orderBy('name')
      .$narrowType<{ name: string }>()
      .execute();
  }

  /** Lists go by name here, so that a scan which began before a list was replaced reads the new one. */
  find(hashes: string[], name?: string): Promise<{ hash: string; name: string; is_good: Flag }[]> {
    const lists = this.database.sql.selectFrom('hash_lists').select('id');
    return this.database.sql
      .selectFrom('listed_hashes')
      .innerJoin('hash_lists', 'id', 'list_id')
      .select(['hash', 'name', 'is_good'])
      .where('list_id', 'in', name ? lists.where('name', '=', name) : lists.where('name', 'is not', null))
      .where('hash', 'in', hashes)
      .orderBy('name')
      .$narrowType<{ name: string }>()
      .execute();
  }

  /** A list without a name, which no scan sees until `publish`. */
  async startDraft(isGood: boolean): Promise<number> {
    const { id } = await this.database.sql
      .insertInto('hash_lists')
      .values({ is_good: flag(isGood), hash_count: 0, added_at: now() })
      .returning('id')
      .executeTakeFirstOrThrow();
    return id;
  }

  /** How many of the hashes were new to the list. */
  async append(id: number, hashes: string[]): Promise<number> {
    let added = 0;
    for (let start = 0; start < hashes.length; start += BATCH) {
      const result = await this.database.sql
        .insertInto('listed_hashes')
        .values(hashes.slice(start, start + BATCH).map((hash) => ({ list_id: id, hash })))
        .onConflict((conflict) => conflict.doNothing())
        .executeTakeFirstOrThrow();
      added += Number(result.numInsertedOrUpdatedRows);
    }
    return added;
  }

  /** Puts a draft in the place of the list of that name, in one step. Gives the id of the one replaced. */
  publish(id: number, name: string, count: number): Promise<number | undefined> {
    return this.database.transaction(async () => {
      const replaced = await this.withdraw(name);
      await this.database.sql
        .updateTable('hash_lists')
        .set({ name, hash_count: count, added_at: now() })
        .where('id', '=', id)
        .execute();
      return replaced;
    });
  }

  async withdraw(name: string): Promise<number | undefined> {
    const row = await this.database.sql
      .updateTable('hash_lists')
      .set({ name: null })
      .where('name', '=', name)
      .returning('id')
      .executeTakeFirst();
    return row?.id;
  }

  async draftsBefore(time: string): Promise<number[]> {
    const rows = await this.database.sql
      .selectFrom('hash_lists')
      .select('id')
      .where('name', 'is', null)
      .where('added_at', '<', time)
      .execute();
    return rows.map(({ id }) => id);
  }

  async erase(id: number): Promise<void> {
    const { sql } = this.database;
    const someHashes = sql.selectFrom('listed_hashes').select('hash').where('list_id', '=', id).limit(BATCH);
    const deleteSome = sql
      .deleteFrom('listed_hashes')
      .where('list_id', '=', id)
      .where('hash', 'in', someHashes);
    let deleted = BATCH;
    while (deleted === BATCH) deleted = Number((await deleteSome.executeTakeFirstOrThrow()).numDeletedRows);
    await sql.deleteFrom('hash_lists').where('id', '=', id).execute();
  }
}
