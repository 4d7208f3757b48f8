import type { Database } from '../../platform/database/database';
import { flag } from '../../platform/database/tables/columns';
import { EVERYONE, type Viewer } from '../files/visibility';
import { RUNNING } from '../scans/repository';

/** Where a round stands before its first file. */
export const START = Number.MAX_SAFE_INTEGER;

/** Sees all files, whoever they exist for. Nothing that it reads goes into an answer. */
export class RoundRepository {
  constructor(private readonly database: Database) {}

  /** True for the one process that notices new signatures. While a round lasts, the next waits. */
  async begin(signatures: string): Promise<boolean> {
    const { sql } = this.database;
    const round = await sql.selectFrom('rescan_round').select('signatures').executeTakeFirst();
    if (round?.signatures === signatures) return false;
    await sql
      .insertInto('rescan_round')
      .values({ id: 1, signatures })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const { numUpdatedRows } = await sql
      .updateTable('rescan_round')
      .set({ signatures, current_file: START })
      .where('signatures', '!=', signatures)
      .where('current_file', 'is', null)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0;
  }

  /** False when the round has moved on already. */
  async move(from: number, to: number | null): Promise<boolean> {
    const { numUpdatedRows } = await this.database.sql
      .updateTable('rescan_round')
      .set({ current_file: to })
      .where('current_file', '=', from)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0;
  }

  /** The next older file that has a subscriber, or was uploaded after `time`. */
  async fileBefore(fileId: number, time: string): Promise<number | null> {
    const { sql } = this.database;
    const wanted = [
      sql.selectFrom('subscriptions').select('file_id'),
      sql.selectFrom('uploads').select('file_id').where('created_at', '>', time),
    ];
    const rows = await Promise.all(
      wanted.map((files) =>
        sql
          .selectFrom(files.as('wanted'))
          .innerJoin('files', 'files.id', 'wanted.file_id')
          .select('files.id')
          .where('wanted.file_id', '<', fileId)
          .where('has_bytes', '=', flag(true))
          .orderBy('wanted.file_id', 'desc')
          .limit(1)
          .execute(),
      ),
    );
    return Math.max(0, ...rows.flat().map(({ id }) => id)) || null;
  }

  /** The widest audience that can open the file. Without its password, a rescan would know less than the last scan. */
  async audienceOf(fileId: number): Promise<Viewer> {
    for (const table of ['container_passwords', 'listings'] as const) {
      const row = await this.database.sql
        .selectFrom(table)
        .select('audience')
        .where('file_id', '=', fileId)
        .orderBy('audience')
        .limit(1)
        .executeTakeFirst();
      if (row) return { id: row.audience };
    }
    return EVERYONE;
  }

  async isBeingScanned(fileId: number): Promise<boolean> {
    const scans = this.database.sql.selectFrom('scans').select('id').where('file_id', '=', fileId);
    return (await scans.where('status', 'in', RUNNING).limit(1).executeTakeFirst()) !== undefined;
  }
}
