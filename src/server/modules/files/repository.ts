import type { Insertable } from 'kysely';
import type { Hash } from '../../../contract/hashes';
import type { ReceivedFile } from '../../platform/blobs/receive';
import type { Database } from '../../platform/database/database';
import { among } from '../../platform/database/dialect';
import type { Tables } from '../../platform/database/tables';
import { flag } from '../../platform/database/tables/columns';
import { now } from '../../platform/time';
import { indexFiles } from '../search/indexing';
import { listingsOf, seenBy, type Sighting } from './listings';
import { readTags } from './tags';
import { visibleFiles, type Viewer, type VisibleFile } from './visibility';

export class FileRepository {
  constructor(private readonly database: Database) {}

  /** More than one for a hash where files were made to share an MD5 or SHA-1. */
  async withHashes(viewer: Viewer, hashes: Hash[]): Promise<VisibleFile[]> {
    const { sql } = this.database;
    const files: VisibleFile[] = [];
    for (const kind of new Set(hashes.map((hash) => hash.kind))) {
      const values = hashes.filter((hash) => hash.kind === kind).map(({ value }) => value);
      files.push(
        ...(await visibleFiles(sql, viewer)
          .where(among(sql, `files.${kind}`, values))
          .execute()),
      );
    }
    return files;
  }

  async withIds(viewer: Viewer, ids: number[]): Promise<VisibleFile[]> {
    const { sql } = this.database;
    return ids.length === 0
      ? []
      : visibleFiles(sql, viewer)
          .where(among(sql, 'files.id', ids))
          .execute();
  }

  async namesOf(viewer: Viewer, fileId: number): Promise<string[]> {
    return [...new Set(seenBy(viewer, await this.sightingsOf(fileId)).map(({ name }) => name))];
  }

  async tagsOf(file: VisibleFile): Promise<string[]> {
    return (await readTags(this.database.sql, [file]))(file);
  }

  /** The id of the file with these bytes, new or known. Its row stays locked until the transaction ends. */
  async upsert({ md5, sha1, sha256, size }: ReceivedFile): Promise<number> {
    const held = { has_bytes: flag(true), received_at: now() };
    const { id } = await this.database.sql
      .insertInto('files')
      .values({ md5, sha1, sha256, size, ...held })
      .onConflict((conflict) => conflict.column('sha256').doUpdateSet(held))
      .returning('id')
      .executeTakeFirstOrThrow();
    return id;
  }

  async setHasBytes(fileId: number, hasBytes: boolean): Promise<void> {
    await this.database.sql
      .updateTable('files')
      .set({ has_bytes: flag(hasBytes) })
      .where('id', '=', fileId)
      .execute();
  }

  /** A member is seen once for each upload, however often its container is scanned. */
  async addSighting(sighting: Insertable<Tables['sightings']>): Promise<void> {
    await this.database.sql
      .insertInto('sightings')
      .values(sighting)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** Must follow every change to a file's sightings or their uploads. False when nobody has the file any more. */
  async relist(fileId: number): Promise<boolean> {
    const listings = listingsOf(fileId, await this.sightingsOf(fileId));
    await this.database.sql.deleteFrom('listings').where('file_id', '=', fileId).execute();
    if (listings.length > 0) await this.database.sql.insertInto('listings').values(listings).execute();
    await indexFiles(this.database, [fileId]);
    return listings.length > 0;
  }

  private sightingsOf(fileId: number): Promise<Sighting[]> {
    return this.database.sql
      .selectFrom('sightings')
      .innerJoin('uploads', 'uploads.id', 'sightings.upload_id')
      .select(['sightings.name', 'origin', 'seen_at', 'account_id', 'is_private', 'is_withheld'])
      .where('sightings.file_id', '=', fileId)
      .orderBy('seen_at')
      .orderBy('sightings.id')
      .execute();
  }
}
