import { sql, type Expression, type ExpressionBuilder, type SqlBool } from 'kysely';
import type { SearchFilters } from '../../../contract/schemas/search';
import { contains, like } from '../../platform/database/contains';
import type { Tables } from '../../platform/database/tables';
import { endOfDay, startOfDay } from '../../platform/time';
import { EVERYONE, onlyScanned, type Viewer, type VisibleFiles } from '../files/visibility';
import type { Clause } from './terms/scale';
import { dayNumber, DAYS, DETECTIONS, holding, sizeClass, SIZES, term, wordsOf } from './terms/vocabulary';

/** Hashes and digests are looked up first, and reach the repository as file ids. */
export type Criteria = Omit<SearchFilters, 'hash' | 'tlsh' | 'ssdeep'>;

/** A condition in two forms: `clauses` ask the index for candidates, and `confirm` decides. */
export interface Filter {
  clauses: Clause[];
  confirm: (files: VisibleFiles, viewer: Viewer) => VisibleFiles;
}

type Test = (eb: ExpressionBuilder<Tables, 'files' | 'listings'>) => Expression<SqlBool>;
type Comparison = '=' | '>=' | '<=';

const where = (clauses: Clause[], test: Test): Filter => ({ clauses, confirm: (files) => files.where(test) });

const whereScanned = (clauses: Clause[], test: Test): Filter => ({
  clauses,
  confirm: (files) => onlyScanned(files).where(test),
});

const hasRow =
  (
    table: 'file_tags' | 'analyst_tags' | 'scan_results' | 'file_indicators',
    condition: Expression<SqlBool>,
  ): Test =>
  () =>
    sql`exists (select 1 from ${sql.table(table)} where file_id = files.id and ${condition})`;

const hasIndicator = (kind: string, condition: Expression<SqlBool>): Test =>
  hasRow('file_indicators', sql`kind = ${kind} and (${condition})`);

// A file that no engine finished has no number of detections, not even zero.
const detections = (clause: Clause, comparison: Comparison, count: number): Filter =>
  whereScanned([clause], (eb) => eb('engines_finished', '>', 0).and('engines_detected', comparison, count));

const size = (clause: Clause, comparison: Comparison, bytes: number): Filter =>
  where([clause], (eb) => eb('size', comparison, bytes));

const tagged = (tag: string): Filter =>
  where([[term('tag', tag)]], (eb) =>
    eb.or([
      eb('scanned_at', '>=', eb.ref('first_seen')).and(hasRow('file_tags', sql`tag = ${tag}`)(eb)),
      hasRow('analyst_tags', sql`tag = ${tag} and audience in (${EVERYONE.id}, listings.audience)`)(eb),
    ]),
  );

const typeWord = (word: string): Filter =>
  whereScanned([[term('type', word)]], (eb) =>
    eb.or([like(sql`' ' || file_type || ' '`, '%', ` ${word} `, '%'), like(sql`mime_type`, '', word, '')]),
  );

const status = (statuses: Required<Criteria>['status']): Filter =>
  where([statuses.map((one) => term('status', one))], (eb) =>
    eb(sql`case when scanned_at >= first_seen then status else 'none' end`, 'in', statuses),
  );

/** One entry for each modifier. Its text arrives in lower case. */
const FILTERS: {
  [Name in keyof Required<Criteria>]: (value: Required<Criteria>[Name]) => Filter | Filter[];
} = {
  tag: (tags) => tags.map(tagged),
  identity: (parts) =>
    parts.map((part) =>
      whereScanned(holding('threat', part), hasRow('scan_results', contains('searchable_threats', part))),
    ),
  detections: (count) => detections(DETECTIONS.between(count, count), '=', count),
  detections__gte: (count) => detections(DETECTIONS.between(count), '>=', count),
  detections__lte: (count) => detections(DETECTIONS.between(0, count), '<=', count),
  date_after: (day) => where([DAYS.between(dayNumber(day))], (eb) => eb('first_seen', '>=', startOfDay(day))),
  date_before: (day) =>
    where([DAYS.between(0, dayNumber(day))], (eb) => eb('first_seen', '<=', endOfDay(day))),

  name: (parts) =>
    parts.map((part) => where(holding('name', part), () => contains('searchable_names', part))),
  type: (types) => types.flatMap(wordsOf).map(typeWord),
  size: (bytes) => size([term('bytes', bytes)], '=', bytes),
  size__gte: (bytes) => size(SIZES.between(sizeClass(bytes)), '>=', bytes),
  size__lte: (bytes) => size(SIZES.between(0, sizeClass(bytes)), '<=', bytes),
  status,
  imphash: (hashes) =>
    whereScanned([hashes.map((hash) => term('imphash', hash))], (eb) => eb('imphash', 'in', hashes)),
  domain: (domains) =>
    domains.map((domain) =>
      whereScanned(
        [[term('domain', domain)]],
        hasIndicator('domain', like(sql`'.' || value`, '%', `.${domain}`, '')),
      ),
    ),
  url: (parts) =>
    parts.map((part) => whereScanned(holding('url', part), hasIndicator('url', contains('value', part)))),
  ip: (addresses) =>
    addresses.map((ip) => whereScanned([[term('ip', ip)]], hasIndicator('ip', sql`value = ${ip}`))),
};

const filterOf = <Name extends keyof Criteria>(
  name: Name,
  value: Required<Criteria>[Name] | undefined,
): Filter | Filter[] => (value === undefined ? [] : FILTERS[name](value));

export const filtersOf = (criteria: Criteria): Filter[] =>
  (Object.keys(FILTERS) as (keyof Criteria)[]).flatMap((name) => filterOf(name, criteria[name]));
