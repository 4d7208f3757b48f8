import { setImmediate as nextTurn } from 'node:timers/promises';
import { SEARCH_COUNT_CAP } from '../../../contract/limits';
import type { Database } from '../../platform/database/database';
import { among } from '../../platform/database/dialect';
import { visibleFiles, type Viewer } from '../files/visibility';
import { filtersOf, type Criteria, type Filter } from './filters';
import { TermIndex, visibleTo } from './termIndex';
import type { Clause } from './terms/scale';
import { dayNumber, DAYS, SEEN_LATE } from './terms/vocabulary';

// Uploads that run side by side get their ids and their dates in slightly different orders.
const SPARE_MATCHES = 50;
// A few candidates fail, and asking the index again costs more than some spare ones.
const SPARE_SHARE = 1.08;
const LEAST_BATCH = 250;
const MOST_BATCH = 2000;
const FEW_LATE = 1000;

export interface Found {
  /** Newest first. */
  ids: number[];
  /** Of all matches, up to the cap. */
  count: number;
}

interface Search {
  viewer: Viewer;
  filters: Filter[];
  lastDay: string | undefined;
}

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

  /** The newest `limit` matches; of `onlyIds`, where that is given. */
  async newest(viewer: Viewer, criteria: Criteria, limit: number, onlyIds?: number[]): Promise<Found> {
    const search = { viewer, filters: filtersOf(criteria), lastDay: criteria.date_before };
    const matches = await (onlyIds ? this.confirm(search, onlyIds) : this.find(search, limit));
    const newest = matches.sort(newestFirst).slice(0, limit);
    return { ids: newest.map(({ id }) => id), count: Math.min(matches.length, SEARCH_COUNT_CAP) };
  }

  // The index runs in the order of ids. That is the order of dates, but for the files that someone saw late.
  private async find(search: Search, limit: number): Promise<Match[]> {
    const { filters, lastDay } = search;
    const clauses = filters.flatMap((filter) => filter.clauses);
    const enough = Math.max(limit + SPARE_MATCHES, SEARCH_COUNT_CAP);
    const { matches, stoppedAt } = await this.collect(search, clauses, enough);
    const oldest = matches.sort(newestFirst)[limit - 1];
    if (!stoppedAt || !oldest) return matches;

    const days = DAYS.between(dayNumber(oldest.first_seen), lastDay ? dayNumber(lastDay) : undefined);
    return matches.concat(await this.findLate(search, clauses, days, stoppedAt));
  }

  /** The matches under an id that someone first saw on these days. */
  private async findLate(search: Search, clauses: Clause[], days: Clause, below: number): Promise<Match[]> {
    const late = [[SEEN_LATE], days];
    // Mostly so few that confirming them all costs less than reading the search's own clauses to their end.
    const few = await this.index.all(late, FEW_LATE);
    if (few)
      return this.confirm(
        search,
        few.filter((id) => id < below),
      );
    return (await this.collect(search, [...clauses, ...late], Infinity, below)).matches;
  }

  /** Confirms candidates, from the highest id down, until there are enough. `stoppedAt` is absent if they ran out. */
  private async collect(
    search: Search,
    clauses: Clause[],
    enough: number,
    below?: number,
  ): Promise<{ matches: Match[]; stoppedAt?: number }> {
    const matches: Match[] = [];
    let stoppedAt = below;
    for (let tried = 0; matches.length < enough;) {
      // SQLite answers on this thread, so let other requests in between.
      if (tried > 0) await nextTurn();
      const needed = Math.ceil(
        (SPARE_SHARE * (enough - matches.length) * (tried + 1)) / (matches.length + 1),
      );
      const batch = Math.min(Math.max(needed, LEAST_BATCH), MOST_BATCH);
      // Others' private files are worth leaving out in the index only where many candidates fail.
      const isNarrowed = clauses.length === 0 || matches.length < tried / 2;
      const asked = isNarrowed ? [...clauses, visibleTo(search.viewer)] : clauses;
      const ids = await this.index.candidates(asked, batch, { below: stoppedAt, lastDay: search.lastDay });
      matches.push(...(await this.confirm(search, ids)));
      if (ids.length < batch) return { matches };
      stoppedAt = ids.at(-1);
      tried += batch;
    }
    return { matches, stoppedAt };
  }

  private async confirm({ viewer, filters }: Search, ids: number[]): Promise<Match[]> {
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
