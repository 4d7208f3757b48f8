import type { Kysely, SelectQueryBuilder } from 'kysely';
import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { Database } from '../../platform/database/database';
import { pageOf } from '../../platform/database/paging';
import type { Tables } from '../../platform/database/tables';
import { EVERYONE, visibleFiles, type Viewer, type VisibleFile } from '../files/visibility';

export type PlacedFile = VisibleFile & { path: string };

export interface Holder {
  file_id: number;
  account_id: number;
  is_private: number;
}

type Sightings = SelectQueryBuilder<Tables, 'sightings' | 'uploads', object>;

const sightings = (sql: Kysely<Tables>): Sightings =>
  sql.selectFrom('sightings').innerJoin('uploads', 'uploads.id', 'sightings.upload_id');

const sightingsFor = (sql: Kysely<Tables>, viewer: Viewer): Sightings =>
  sightings(sql).where((eb) => eb('uploads.is_private', '=', 0).or('uploads.account_id', '=', viewer.id));

/** Which file lies in which. That is known through an upload, and is as private as the upload. */
export class ContentsRepository {
  constructor(private readonly database: Database) {}

  children(viewer: Viewer, parentId: number, page: PageQuery): Promise<Page<PlacedFile>> {
    const places = sightingsFor(this.database.sql, viewer)
      .where('parent_id', '=', parentId)
      .select(['sightings.file_id as id', 'path']);
    return this.filesAt(viewer, places, page);
  }

  parents(viewer: Viewer, fileId: number, page: PageQuery): Promise<Page<PlacedFile>> {
    const places = sightingsFor(this.database.sql, viewer)
      .where('sightings.file_id', '=', fileId)
      .select(['parent_id as id', 'path']);
    return this.filesAt(viewer, places, page);
  }

  /** Those of the files in which the viewer can see a member. */
  async withChildren(viewer: Viewer, ids: number[]): Promise<Set<number | null>> {
    if (ids.length === 0) return new Set();
    const rows = await sightingsFor(this.database.sql, viewer)
      .where('parent_id', 'in', ids)
      .select('parent_id')
      .distinct()
      .execute();
    return new Set(rows.map(({ parent_id }) => parent_id));
  }

  /** The uploads through which this audience, and no wider one, has the file. */
  async uploadsOf(audience: Viewer, fileId: number): Promise<string[]> {
    const rows = await sightingsFor(this.database.sql, audience)
      .where('sightings.file_id', '=', fileId)
      .where('uploads.is_private', '=', audience.id === EVERYONE.id ? 0 : 1)
      .select('uploads.id')
      .distinct()
      .execute();
    return rows.map(({ id }) => id);
  }

  /** The uploaded files that hold this one at any depth, and whose bytes we still have. */
  holdersOf(fileId: number): Promise<Holder[]> {
    return sightings(this.database.sql)
      .innerJoin('files', 'files.id', 'uploads.file_id')
      .where('sightings.file_id', '=', fileId)
      .where('parent_id', 'is not', null)
      .where('has_bytes', '=', 1)
      .select(['files.id as file_id', 'account_id', 'is_private'])
      .distinct()
      .execute();
  }

  async hasOtherAudience(audience: Viewer, fileId: number): Promise<boolean> {
    const other = await this.database.sql
      .selectFrom('listings')
      .select('audience')
      .where('file_id', '=', fileId)
      .where('audience', '!=', audience.id)
      .limit(1)
      .executeTakeFirst();
    return other !== undefined;
  }

  private filesAt(
    viewer: Viewer,
    places: SelectQueryBuilder<Tables, 'sightings' | 'uploads', { id: number | null; path: string | null }>,
    page: PageQuery,
  ): Promise<Page<PlacedFile>> {
    const files = visibleFiles(this.database.sql, viewer)
      .innerJoin(places.distinct().as('places'), 'places.id', 'files.id')
      .select('places.path')
      .$narrowType<{ path: string }>();
    // The gravest first: among thousands of members, those are what the reader looks for.
    const ordered = files
      .orderBy((eb) =>
        eb
          .case('files.status')
          .when('malicious')
          .then(eb.lit(0))
          .when('suspicious')
          .then(eb.lit(1))
          .when('none')
          .then(eb.lit(2))
          .else(eb.lit(3))
          .end(),
      )
      .orderBy('places.path')
      .orderBy('files.id');
    return pageOf(ordered, page);
  }
}
