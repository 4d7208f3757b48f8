import type { Database } from '../../platform/database/database';
import { among } from '../../platform/database/dialect';
import { onlyScanned, visibleFiles, type Viewer } from '../files/visibility';
import { TermIndex, visibleTo } from '../search/termIndex';
import type { Clause } from '../search/terms/scale';
import { imphashQueries, ssdeepQueries, tlshQueries } from './digestTerms';
import type { Digests } from './likeness';

// Of a huge family only the newest are compared. The narrow queries see to it that the nearest are among them.
const CANDIDATES_PER_QUERY = 2000;

export class SimilarRepository {
  private readonly index: TermIndex;

  constructor(private readonly database: Database) {
    this.index = new TermIndex(database);
  }

  /** The files that are worth comparing with these digests. */
  async candidates(
    viewer: Viewer,
    { tlsh, ssdeep, imphash }: Digests,
  ): Promise<(Digests & { id: number })[]> {
    const methods = [tlshQueries(tlsh), ssdeepQueries(ssdeep), imphashQueries(imphash)];
    const found = await Promise.all(methods.map((queries) => this.idsFor(viewer, queries)));
    const ids = new Set(found.flat());
    const { sql } = this.database;
    return onlyScanned(visibleFiles(sql, viewer))
      .where(among(sql, 'files.id', [...ids]))
      .clearSelect()
      .select(['files.id', 'tlsh', 'ssdeep', 'imphash'])
      .execute();
  }

  /** The first query finds all that the others do, so they are asked only where it finds too many. */
  private async idsFor(viewer: Viewer, queries: Clause[][]): Promise<number[]> {
    const [widest] = queries;
    const all = widest ? await this.index.all(widest, CANDIDATES_PER_QUERY) : [];
    if (all) return all;
    const newest = queries.map((clauses) =>
      this.index.candidates([...clauses, visibleTo(viewer)], CANDIDATES_PER_QUERY),
    );
    return (await Promise.all(newest)).flat();
  }
}
