import type { SelectQueryBuilder } from 'kysely';
import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { Database } from '../../platform/database/database';
import { pageOf } from '../../platform/database/paging';
import type { Tables } from '../../platform/database/tables';
import { now } from '../../platform/time';
import { visibleFiles, type Viewer, type VisibleFile } from '../files/visibility';

/** What a hunt's rules said of one file. No rules means no match. */
export interface Hit {
  file: VisibleFile;
  rules: string[];
}

export type MatchRecord = VisibleFile & Pick<Tables['hunt_matches'], 'rule' | 'matched_at'>;

export class MatchRepository {
  constructor(private readonly database: Database) {}

  /** Newest file first. */
  list(owner: Viewer, huntId: number, page: PageQuery): Promise<Page<MatchRecord>> {
    return pageOf(this.visible(owner, huntId).orderBy('hunt_matches.file_id', 'desc').orderBy('rule'), page);
  }

  async countFiles(owner: Viewer, huntId: number): Promise<number> {
    const { count } = await this.visible(owner, huntId)
      .clearSelect()
      .select(({ fn }) => fn.count<number>('hunt_matches.file_id').distinct().as('count'))
      .executeTakeFirstOrThrow();
    return count;
  }

  /** Replaces what earlier rules said of these files. Returns the hits of files that did not match before. */
  async save(huntId: number, hits: Hit[]): Promise<Hit[]> {
    if (hits.length === 0) return [];
    const { sql } = this.database;
    const fileIds = hits.map(({ file }) => file.id);
    const earlier = await sql
      .deleteFrom('hunt_matches')
      .where('hunt_id', '=', huntId)
      .where('file_id', 'in', fileIds)
      .returning(['file_id', 'matched_at'])
      .execute();
    const firstMatched = new Map(earlier.map(({ file_id, matched_at }) => [file_id, matched_at]));

    // A file may have been deleted since it was read.
    const kept = await sql.selectFrom('files').select('id').where('id', 'in', fileIds).execute();
    const matching = hits.filter(
      ({ file, rules }) => rules.length > 0 && kept.some(({ id }) => id === file.id),
    );
    const rows = matching.flatMap(({ file, rules }) => {
      const match = { hunt_id: huntId, file_id: file.id, matched_at: firstMatched.get(file.id) ?? now() };
      return rules.map((rule) => ({ ...match, rule }));
    });
    if (rows.length > 0) await sql.insertInto('hunt_matches').values(rows).execute();
    return matching.filter(({ file }) => !firstMatched.has(file.id));
  }

  private visible(
    owner: Viewer,
    huntId: number,
  ): SelectQueryBuilder<Tables, 'files' | 'listings' | 'hunt_matches', MatchRecord> {
    return visibleFiles(this.database.sql, owner)
      .innerJoin('hunt_matches', 'hunt_matches.file_id', 'files.id')
      .select(['rule', 'matched_at'])
      .where('hunt_id', '=', huntId);
  }
}
