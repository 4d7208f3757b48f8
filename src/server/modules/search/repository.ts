import type { Hash } from '../../../contract/hashes';
import { SEARCH_COUNT_CAP } from '../../../contract/limits';
import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { SearchFilters } from '../../../contract/schemas/search';
import { contains } from '../../platform/database/contains';
import type { Database } from '../../platform/database/database';
import { endOfDay, startOfDay } from '../../platform/time';
import {
  onlyScanned,
  visibleFiles,
  type Viewer,
  type VisibleFile,
  type VisibleFiles,
} from '../files/visibility';

export type Criteria = Omit<SearchFilters, 'hash'> & { hash?: Hash[] };

type Filters = {
  [Name in keyof Required<Criteria>]: (files: VisibleFiles, value: Required<Criteria>[Name]) => VisibleFiles;
};

const withTag = (files: VisibleFiles, tag: string): VisibleFiles =>
  files.where('files.id', 'in', (eb) =>
    eb.selectFrom('file_tags').select('file_tags.file_id').where('tag', '=', tag),
  );

const withThreat = (files: VisibleFiles, part: string): VisibleFiles =>
  files.where('files.id', 'in', (eb) =>
    eb.selectFrom('scan_results').select('scan_results.file_id').where(contains('searchable_threats', part)),
  );

// A file that no engine finished has no number of detections, not even zero.
const withDetections = (comparison: '=' | '>=' | '<=') => (files: VisibleFiles, count: number) =>
  onlyScanned(files).where('engines_finished', '>', 0).where('engines_detected', comparison, count);

/** One line for each modifier. */
const FILTERS: Filters = {
  hash: (files, hashes) =>
    files.where((eb) => eb.or(hashes.map(({ kind, value }) => eb(`files.${kind}`, '=', value)))),
  tag: (files, tags) => tags.reduce(withTag, onlyScanned(files)),
  identity: (files, parts) => parts.reduce(withThreat, onlyScanned(files)),
  detections: withDetections('='),
  detections__gte: withDetections('>='),
  detections__lte: withDetections('<='),
  date_after: (files, day) => files.where('first_seen', '>=', startOfDay(day)),
  date_before: (files, day) => files.where('first_seen', '<=', endOfDay(day)),
};

function narrow<Name extends keyof Criteria>(
  files: VisibleFiles,
  name: Name,
  value: Required<Criteria>[Name] | undefined,
): VisibleFiles {
  return value === undefined ? files : FILTERS[name](files, value);
}

export class SearchRepository {
  constructor(private readonly database: Database) {}

  async search(viewer: Viewer, criteria: Criteria, { limit, offset }: PageQuery): Promise<Page<VisibleFile>> {
    const { sql } = this.database;
    const names = Object.keys(FILTERS) as (keyof Criteria)[];
    const matching = names.reduce(
      (files, name) => narrow(files, name, criteria[name]),
      visibleFiles(sql, viewer),
    );

    const results = await matching
      .orderBy('listings.first_seen', 'desc')
      .orderBy('listings.file_id', 'desc')
      .limit(limit)
      .offset(offset)
      .execute();
    const { count } = await sql
      .selectFrom(matching.clearSelect().select('files.id').limit(SEARCH_COUNT_CAP).as('capped'))
      .select((eb) => eb.fn.countAll<number>().as('count'))
      .executeTakeFirstOrThrow();
    return { results, count };
  }
}
