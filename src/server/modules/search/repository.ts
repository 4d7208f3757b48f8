import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from '../../platform/database/database';
import { among } from '../../platform/database/dialect';
import { visibleFiles, type Viewer } from '../files/visibility';
import { filtersOf, type Criteria, type Filter } from './filters';
import { TermIndex } from './termIndex';
import type { Clause } from './terms/scale';
import { dayNumber, DAYS, SEEN_LATE } from './terms/vocabulary';

// Uploads that run side by side get their ids and their dates in slightly different orders.
const SPARE_MATCHES = 50;
const LEAST_BATCH = 250;
const MOST_BATCH = 2000;

interface Match {
  id: number;
  first_seen: string;
}

const newestFirst = (a: Match, b: Match): number =>
  Number(b.first_seen > a.first_seen) - Number(b.first_seen < a.first_seen) || b.id - a.id;

export class SearchRepository {
  private readonly index: TermIndex;

  constructor(private readonly database: Database) {
    this.index = new TermIndex(database);
  }

  /** The ids of the newest `limit` matches, newest first; of `onlyIds`, where that is given. */
  async newest(viewer: Viewer, criteria: Criteria, limit: number, onlyIds?: number[]): Promise<number[]> {
    const filters = filtersOf(criteria);
    const matches = await (onlyIds
      ? this.confirm(viewer, filters, onlyIds)
      : this.find(viewer, filters, limit));
    return matches
      .sort(newestFirst)
      .slice(0, limit)
      .map(({ id }) => id);
  }

  // The index runs in the order of ids. That is the order of dates, but for the files that someone saw late.
  private async find(viewer: Viewer, filters: Filter[], limit: number): Promise<Match[]> {
    const clauses = filters.flatMap((filter) => filter.clauses);
    const { matches, stoppedAt } = await this.collect(viewer, filters, clauses, limit + SPARE_MATCHES);
    const oldest = matches.sort(newestFirst)[limit - 1];
    if (!stoppedAt || !oldest) return matches;
    const lateClauses = [...clauses, [SEEN_LATE], DAYS.between(dayNumber(oldest.first_seen))];
    const late = await this.collect(viewer, filters, lateClauses, Infinity, stoppedAt);
    return matches.concat(late.matches);
  }

  /** Confirms candidates, from the highest id down, until there are enough. `stoppedAt` is absent if they ran out. */
  private async collect(
    viewer: Viewer,
    filters: Filter[],
    clauses: Clause[],
    enough: number,
    below?: number,
  ): Promise<{ matches: Match[]; stoppedAt?: number }> {
    const matches: Match[] = [];
    let stoppedAt = below;
    for (let tried = 0; matches.length < enough;) {
      // SQLite answers on this thread, so let other requests in between.
      if (tried > 0) await nextTurn();
      const needed = Math.ceil(((enough - matches.length) * (tried + 1)) / (matches.length + 1));
      const batch = Math.min(Math.max(needed, LEAST_BATCH), MOST_BATCH);
      const ids = await this.index.candidates(viewer, clauses, batch, stoppedAt);
      matches.push(...(await this.confirm(viewer, filters, ids)));
      if (ids.length < batch) return { matches };
      stoppedAt = ids.at(-1);
      tried += batch;
    }
    return { matches, stoppedAt };
  }

  private async confirm(viewer: Viewer, filters: Filter[], ids: number[]): Promise<Match[]> {
    if (ids.length === 0) return [];
    const { sql } = this.database;
    return filters
      .reduce((files, filter) => filter.confirm(files, viewer), visibleFiles(sql, viewer))
      .where(among(sql, 'files.id', ids))
      .clearSelect()
      .select(['files.id', 'first_seen'])
      .execute();
  }
}
