import { sql } from 'kysely';
import type { Database } from '../../platform/database/database';
import { isSqlite, unseenList } from '../../platform/database/dialect';
import { endOfDay } from '../../platform/time';
import { EVERYONE, type Viewer } from '../files/visibility';
import { Scale, type Clause } from './terms/scale';
import { term } from './terms/vocabulary';

const IDS_PER_BLOCK = 512;
const BLOCKS = new Scale('block', 4, Infinity);
const MOST_GROWTH = 24;

interface Bounds {
  /** Only lower ids count. */
  below?: number;
  /** The last day that the clauses allow. It only says where to start looking. */
  lastDay?: string;
}

const falling = (a: number, b: number): number => b - a;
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

/** Leaves out the private files of others. Nearly every file meets it, which makes it the costliest clause to read. */
export const visibleTo = (viewer: Viewer): Clause => [
  term('audience', EVERYONE.id),
  term('audience', viewer.id),
];

const isImpossible = (clauses: Clause[]): boolean => clauses.some((clause) => clause.length === 0);

/**
 * The inverted index over `search_entries`: FTS5 on SQLite, GIN on PostgreSQL. It misses no file and
 * may give too many, so whoever asks confirms the candidates against `visibleFiles`. It needs at least one clause.
 */
export class TermIndex {
  constructor(private readonly database: Database) {}

  /** The highest ids of the files that meet every clause, in falling order. */
  async candidates(
    clauses: Clause[],
    limit: number,
    { below = Number.MAX_SAFE_INTEGER, lastDay }: Bounds = {},
  ): Promise<number[]> {
    if (isImpossible(clauses)) return [];
    return isSqlite(this.database.sql)
      ? this.inFts(clauses, limit, below)
      : this.newestInGin(clauses, limit, below, lastDay);
  }

  /** All files that meet every clause, or undefined where they are more than `most`. For terms that are rare. */
  async all(clauses: Clause[], most: number): Promise<number[] | undefined> {
    if (isImpossible(clauses)) return [];
    const ids = await (isSqlite(this.database.sql)
      ? this.candidates(clauses, most + 1)
      : this.inGin(clauses, most + 1));
    return ids.length > most ? undefined : ids;
  }

  private async inFts(clauses: Clause[], limit: number, below: number): Promise<number[]> {
    const query = clauses.map((clause) => `(${clause.map(tokenOf).join(' OR ')})`).join(' AND ');
    // FTS5 seeks only to an integer, and the driver binds every number as a float.
    // One row of JSON costs far less than a row for each id.
    const { rows } = await sql<{ ids: string }>`
      select json_group_array(rowid) as ids from (
        select rowid from search_index where search_index match ${query} and rowid < ${BigInt(below)}
        order by rowid desc limit ${limit})`.execute(this.database.sql);
    return (JSON.parse(rows[0]?.ids ?? '[]') as number[]).sort(falling);
  }

  // GIN gives all matches, in no order. So ask block by block from the newest, in steps that fit the yield so far.
  private async newestInGin(
    clauses: Clause[],
    limit: number,
    below: number,
    lastDay?: string,
  ): Promise<number[]> {
    const { newest, likely } = await this.newestIds(lastDay);
    const [top, start] = [blockOf(Math.min(newest, below)), blockOf(Math.min(likely, below))];
    let found: number[] = [];
    for (let read = 0; found.length < limit && read <= start;) {
      const growth = Math.min((1.2 * limit) / found.length, MOST_GROWTH);
      const next = Math.ceil(read === 0 ? limit / IDS_PER_BLOCK + 1 : read * growth);
      const ids = await this.inGin([
        ...clauses,
        BLOCKS.between(start - next + 1, read === 0 ? top : start - read),
      ]);
      found = found.concat(ids.filter((id) => id < below));
      read = next;
    }
    return found.sort(falling).slice(0, limit);
  }

  /** Next to nothing matches above `likely`. Steps that grew over that stretch would land on far too many matches. */
  private async newestIds(lastDay?: string): Promise<{ newest: number; likely: number }> {
    const entries = this.database.sql.selectFrom('search_entries').select('file_id').limit(1);
    const newest = entries.orderBy('file_id', 'desc');
    const likely = lastDay
      ? entries.where('listed_since', '<=', endOfDay(lastDay)).orderBy('listed_since', 'desc')
      : newest;
    const ids = await this.database.sql
      .selectNoFrom([newest.as('newest'), likely.as('likely')])
      .executeTakeFirst();
    return { newest: ids?.newest ?? 0, likely: ids?.likely ?? 0 };
  }

  private async inGin(clauses: Clause[], limit: number | null = null): Promise<number[]> {
    const met = clauses.map(
      (clause) => sql`string_to_array(terms, ' ') && ${unseenList(clause.map(tokenOf), 'text')}`,
    );
    // Materialized, so that the limit does not tempt the planner to read the table instead of the index.
    const { rows } = await sql<{ ids: number[] | null }>`
      with met as materialized (select file_id from search_entries where ${sql.join(met, sql` and `)})
      select json_agg(file_id) as ids from (select file_id from met limit ${limit}) as first`.execute(
      this.database.sql,
    );
    return rows[0]?.ids ?? [];
  }
}
