import type { Database } from '../../platform/database/database';
import { among } from '../../platform/database/dialect';
import { onlyScanned, visibleFiles, type Viewer } from '../files/visibility';
import { TermIndex } from '../search/termIndex';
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
    const ids = new Set<number>();
    for (const clauses of [...tlshQueries(tlsh), ...ssdeepQueries(ssdeep), ...imphashQueries(imphash)]) {
      for (const id of await this.index.candidates(viewer, clauses, CANDIDATES_PER_QUERY)) ids.add(id);
    }
    const { sql } = this.database;
    return onlyScanned(visibleFiles(sql, viewer))
      .where(among(sql, 'files.id', [...ids]))
      .clearSelect()
      .select(['files.id', 'tlsh', 'ssdeep', 'imphash'])
      .execute();
  }
}
