import type { Selectable } from 'kysely';
import type { Database } from '../../platform/database/database';
import { among } from '../../platform/database/dialect';
import type { Tables } from '../../platform/database/tables';
import { flag } from '../../platform/database/tables/columns';
import { now } from '../../platform/time';
import { RUNNING } from '../scans/repository';

export type StoredFile = Pick<Selectable<Tables['files']>, 'id' | 'sha256' | 'has_bytes' | 'received_at'>;

const idsOf = (rows: { file_id: number }[]): number[] => rows.map(({ file_id }) => file_id);

/** Sees all files, whoever they exist for. Nothing that it reads goes into an answer. */
export class RemovalRepository {
  constructor(private readonly database: Database) {}

  /** Holds the file's row until the transaction ends, so that no upload of the same bytes comes between. */
  lock(fileId: number): Promise<StoredFile | undefined> {
    return this.database.sql
      .updateTable('files')
      .set((eb) => ({ has_bytes: eb.ref('has_bytes') }))
      .where('id', '=', fileId)
      .returning(['id', 'sha256', 'has_bytes', 'received_at'])
      .executeTakeFirst();
  }

  /** Like `lock`, for bytes that have no row: makes a blank one. Undefined when they have one after all. */
  async lockUnknown(sha256: string): Promise<number | undefined> {
    const blank = await this.database.sql
      .insertInto('files')
      .values({ sha256, sha1: '', md5: '', size: 0, has_bytes: flag(false), received_at: now() })
      .onConflict((conflict) => conflict.column('sha256').doNothing())
      .returning('id')
      .executeTakeFirst();
    return blank?.id;
  }

  /** The upload's file and all that was unpacked from it. */
  async filesOfUpload(uploadId: string): Promise<number[]> {
    const sightings = this.database.sql.selectFrom('sightings').where('upload_id', '=', uploadId);
    return idsOf(await sightings.select('file_id').distinct().orderBy('file_id').execute());
  }

  async deleteUpload(id: string): Promise<void> {
    await this.database.sql.deleteFrom('scans').where('id', '=', id).execute();
    await this.database.sql.deleteFrom('uploads').where('id', '=', id).execute();
  }

  /** The file, and those that Assay knows only from inside it, at any depth. */
  async withSoleContents(fileId: number): Promise<number[]> {
    const { sql } = this.database;
    const found = new Set([fileId]);
    for (let before = 0; found.size > before;) {
      before = found.size;
      const inFound = among(sql, 'parent_id', [...found]);
      const members = await sql
        .selectFrom('sightings')
        .select('file_id')
        .where('file_id', 'in', sql.selectFrom('sightings').select('file_id').where(inFound))
        .groupBy('file_id')
        .having(({ fn, eb }) => eb(fn.countAll(), '=', fn.countAll().filterWhere(inFound)))
        .execute();
      for (const id of idsOf(members)) found.add(id);
    }
    return [...found];
  }

  /** Takes the file from every upload, and tells their owners why. Returns the files that lost a sighting. */
  async deleteSightingsOf(fileId: number, reason: string): Promise<number[]> {
    const { sql } = this.database;
    await sql
      .updateTable('uploads')
      .set({ file_id: null, failure: reason })
      .where('file_id', '=', fileId)
      .execute();
    await sql.deleteFrom('sightings').where('file_id', '=', fileId).execute();
    const changed = new Set([fileId]);
    for (let level = [fileId]; level.length > 0;) {
      level = await this.deleteSightingsStrandedIn(level);
      for (const id of level) changed.add(id);
    }
    return [...changed];
  }

  /** With all that refers to it. False when the file has been seen again. */
  async deleteIfUnseen(fileId: number): Promise<boolean> {
    const { sql } = this.database;
    const { numDeletedRows } = await sql
      .deleteFrom('files')
      .where('id', '=', fileId)
      .where((eb) => eb.not(eb.exists(eb.selectFrom('sightings').select('id').where('file_id', '=', fileId))))
      .executeTakeFirstOrThrow();
    return numDeletedRows > 0;
  }

  /** The files whose SHA-256 starts with `prefix`. */
  withPrefix(prefix: string): Promise<(Omit<StoredFile, 'has_bytes'> & { sighting: number | null })[]> {
    return this.database.sql
      .selectFrom('files')
      .select(['id', 'sha256', 'received_at'])
      .select((eb) =>
        eb
          .selectFrom('sightings')
          .select('sightings.id')
          .whereRef('file_id', '=', 'files.id')
          .limit(1)
          .as('sighting'),
      )
      .where('sha256', '>=', prefix.padEnd(64, '0'))
      .where('sha256', '<=', prefix.padEnd(64, 'f'))
      .execute();
  }

  /** Files whose bytes came before `time`, less those that wait for a scan. */
  async heldSinceBefore(time: string, limit: number): Promise<number[]> {
    const rows = await this.database.sql
      .selectFrom('files')
      .select('id as file_id')
      .where('has_bytes', '=', flag(true))
      .where('received_at', '<', time)
      .where((eb) => {
        const scans = eb.selectFrom('scans').select('scans.id').whereRef('scans.file_id', '=', 'files.id');
        return eb.not(eb.exists(scans.where('scans.status', 'in', RUNNING)));
      })
      .limit(limit)
      .execute();
    return idsOf(rows);
  }

  /** When this database was first used. */
  async firstUse(): Promise<string | undefined> {
    const accounts = this.database.sql.selectFrom('accounts').select('created_at');
    return (await accounts.orderBy('id').limit(1).executeTakeFirst())?.created_at;
  }

  /** Those in a container that their upload no longer holds. */
  private async deleteSightingsStrandedIn(containerIds: number[]): Promise<number[]> {
    const { sql } = this.database;
    const deleted = await sql
      .deleteFrom('sightings')
      .where(among(sql, 'parent_id', containerIds))
      .where((eb) =>
        eb.not(
          eb.exists(
            eb
              .selectFrom('sightings as container')
              .select('container.id')
              .whereRef('container.file_id', '=', 'sightings.parent_id')
              .whereRef('container.upload_id', '=', 'sightings.upload_id'),
          ),
        ),
      )
      .returning('file_id')
      .execute();
    return idsOf(deleted);
  }
}
