import type { Kysely, Selectable, SelectQueryBuilder } from 'kysely';
import type { Tables } from '../../platform/database/tables';

/** Whoever is looking. Every read of a file takes one. */
export interface Viewer {
  id: number;
}

/** The audience of what was uploaded publicly. No account has this id. */
export const EVERYONE: Viewer = { id: 0 };

/** A file as one viewer knows it: its name and dates come only from the uploads that they may see. */
export type VisibleFile = Selectable<Tables['files']> &
  Omit<Tables['listings'], 'file_id' | 'searchable_names'>;

export type VisibleFiles = SelectQueryBuilder<Tables, 'files' | 'listings', VisibleFile>;

/**
 * The one place that decides which files exist for a viewer; every query on files starts here.
 * Each file comes once: by the viewer's own listing if they uploaded it privately, else by the public one.
 */
export const visibleFiles = (sql: Kysely<Tables>, viewer: Viewer): VisibleFiles =>
  sql
    .selectFrom('listings')
    .innerJoin('files', 'files.id', 'listings.file_id')
    // As an `or`, SQLite would read every listing; like this, both databases fetch one by its key.
    .where('listings.audience', '=', (eb) =>
      eb.fn.coalesce(
        eb
          .selectFrom('listings as own')
          .select('own.audience')
          .whereRef('own.file_id', '=', 'files.id')
          .where('own.audience', '=', viewer.id),
        eb.lit(EVERYONE.id),
      ),
    )
    .selectAll('files')
    .select([
      'listings.audience',
      'listings.name',
      'listings.origin',
      'listings.first_seen',
      'listings.last_seen',
      'listings.is_private',
      'listings.is_withheld',
    ]);

/** Whose notes and tags the viewer of this file may read: everyone's, and their own private ones. */
export const audiencesOf = ({ audience }: VisibleFile): number[] => [EVERYONE.id, audience];

/** False until the file has been scanned since the viewer first saw it: an older verdict would give a private upload away. */
export const isScanned = ({
  scanned_at,
  first_seen,
}: Pick<VisibleFile, 'scanned_at' | 'first_seen'>): boolean =>
  scanned_at !== null && scanned_at >= first_seen;

/** `isScanned`, for a query that filters on the verdict. */
export const onlyScanned = (files: VisibleFiles): VisibleFiles =>
  files.whereRef('files.scanned_at', '>=', 'listings.first_seen');
