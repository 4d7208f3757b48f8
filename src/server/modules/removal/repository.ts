import type { Selectable } from 'kysely';
import type { Database } from '../../platform/database/database';
import type { Tables } from '../../platform/database/tables';
import { flag } from '../../platform/database/tables/columns';
import { now } from '../../platform/time';
import { EVERYONE } from '../files/visibility';
import { RUNNING } from '../scans/repository';

export type StoredFile = Pick<Selectable<Tables['files']>, 'id' | 'sha256' | 'has_bytes' | 'received_at'>;

const ANNOTATIONS = ['notes', 'analyst_tags', 'analyst_verdicts'] as const;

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

  /** The files that Assay knows only from inside this one. */
  async knownOnlyFrom(fileId: number): Promise<number[]> {
    const rows = await this.database.sql
      .selectFrom('sightings')
      .innerJoin('uploads', 'uploads.id', 'sightings.upload_id')
      .select('sightings.file_id')
      .where('uploads.file_id', '=', fileId)
      .groupBy('sightings.file_id')
      .having((eb) =>
        eb(
          eb.fn.countAll(),
          '=',
          eb
            .selectFrom('sightings as every')
            .select((all) => all.fn.countAll().as('count'))
            .whereRef('every.file_id', '=', 'sightings.file_id'),
        ),
      )
      .execute();
    return idsOf(rows).filter((id) => id !== fileId);
  }

  /** Takes the file from every upload, and tells their owners why. Returns the files that lost a sighting. */
  async deleteSightingsOf(fileId: number, reason: string): Promise<number[]> {
    const { sql } = this.database;
    const uploads = sql.selectFrom('uploads').select('id').where('file_id', '=', fileId);
    const deleted = await sql
      .deleteFrom('sightings')
      .where((eb) => eb('file_id', '=', fileId).or('upload_id', 'in', uploads))
      .returning('file_id')
      .execute();
    await sql
      .updateTable('uploads')
      .set({ file_id: null, failure: reason })
      .where('file_id', '=', fileId)
      .execute();
    return [...new Set(idsOf(deleted))];
  }

  /** Else an old job, recent search, note or match would show an account that someone still has the file in private. */
  async deleteTracesOfOutsiders(fileId: number): Promise<void> {
    const { sql } = this.database;
    const listings = await sql
      .selectFrom('listings')
      .select('audience')
      .where('file_id', '=', fileId)
      .execute();
    const insiders = listings.map(({ audience }) => audience);
    if (insiders.length === 0) return;
    await this.narrowAnnotations(fileId, insiders);
    if (insiders.includes(EVERYONE.id)) return;
    await sql
      .deleteFrom('hunt_matches')
      .where('file_id', '=', fileId)
      .where('hunt_id', 'in', sql.selectFrom('hunts').select('id').where('account_id', 'not in', insiders))
      .execute();
    for (const table of ['scans', 'recent_files', 'notices'] as const) {
      await sql
        .deleteFrom(table)
        .where('file_id', '=', fileId)
        .where('account_id', 'not in', insiders)
        .execute();
    }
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

  /** What was said to an audience that has lost the file stays only with an author who still has it privately. */
  private async narrowAnnotations(fileId: number, insiders: number[]): Promise<void> {
    const { sql } = this.database;
    for (const table of ANNOTATIONS) {
      await sql
        .updateTable(table)
        .set((eb) => ({ audience: eb.ref('account_id') }))
        .where('file_id', '=', fileId)
        .where('audience', 'not in', insiders)
        .execute();
      await sql
        .deleteFrom(table)
        .where('file_id', '=', fileId)
        .where('audience', 'not in', insiders)
        .execute();
    }
  }
}
