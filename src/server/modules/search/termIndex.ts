import { sql } from 'kysely';
import type { Database } from '../../platform/database/database';
import { isSqlite } from '../../platform/database/dialect';
import { EVERYONE, type Viewer } from '../files/visibility';
import { Scale, type Clause } from './terms/scale';
import { term } from './terms/vocabulary';

const IDS_PER_BLOCK = 512;
const BLOCKS = new Scale('block', 4, Infinity);
const MOST_GROWTH = 8;

const blockOf = (fileId: number): number => Math.floor(fileId / IDS_PER_BLOCK);

/** FNV-1a. It makes any term short and free of query syntax; a collision only adds a candidate. */
function tokenOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** A file's terms as `search_entries` holds them. */
export const entryText = (fileId: number, terms: string[]): string =>
  [...new Set([...terms, ...BLOCKS.termsOf(blockOf(fileId))].map(tokenOf))].join(' ');

/**
 * The inverted index over `search_entries`: FTS5 on SQLite, GIN on PostgreSQL. It misses no file and
 * may give too many, so whoever asks confirms the candidates against `visibleFiles`.
 */
export class TermIndex {
  constructor(private readonly database: Database) {}

  /** The highest ids under `below` of the files that meet every clause, in falling order. */
  async candidates(
    viewer: Viewer,
    clauses: Clause[],
    limit: number,
    below = Number.MAX_SAFE_INTEGER,
  ): Promise<number[]> {
    if (clauses.some((clause) => clause.length === 0)) return [];
    const audiences = [term('audience', EVERYONE.id), term('audience', viewer.id)];
    const tokens = [...clauses, audiences].map((clause) => clause.map(tokenOf));
    return isSqlite(this.database.sql)
      ? this.fromFts(tokens, limit, below)
      : this.fromGin(tokens, limit, below);
  }

  private async fromFts(clauses: Clause[], limit: number, below: number): Promise<number[]> {
    const query = clauses.map((clause) => `(${clause.join(' OR ')})`).join(' AND ');
    // FTS5 seeks only to an integer, and the driver binds every number as a float.
    const { rows } = await sql<{ id: number }>`
      select rowid as id from search_index where search_index match ${query} and rowid < ${BigInt(below)}
      order by rowid desc limit ${limit}`.execute(this.database.sql);
    return rows.map(({ id }) => id);
  }

  // GIN gives all matches, in no order. So ask block by block from the newest, in steps that fit the yield so far.
  private async fromGin(clauses: Clause[], limit: number, below: number): Promise<number[]> {
    const newest = await this.database.sql
      .selectFrom('search_entries')
      .select((eb) => eb.fn.max('file_id').as('id'))
      .executeTakeFirst();
    const top = blockOf(Math.min(newest?.id ?? 0, below));
    let found: number[] = [];
    for (let read = 0; found.length < limit && read <= top;) {
      const growth = Math.min((1.2 * limit) / found.length, MOST_GROWTH);
      const next = Math.ceil(read === 0 ? limit / IDS_PER_BLOCK + 1 : read * growth);
      const ids = await this.inGin([...clauses, BLOCKS.between(top - next + 1, top - read).map(tokenOf)]);
      found = found.concat(ids.filter((id) => id < below));
      read = next;
    }
    return found.sort((a, b) => b - a).slice(0, limit);
  }

  private async inGin(clauses: Clause[]): Promise<number[]> {
    const met = clauses.map((clause) => sql`string_to_array(terms, ' ') && ${clause}`);
    const { rows } = await sql<{ id: number }>`
      select file_id as id from search_entries where ${sql.join(met, sql` and `)}`.execute(this.database.sql);
    return rows.map(({ id }) => id);
  }
}
