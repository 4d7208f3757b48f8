import type { Indicator } from '../../../contract/schemas/analysis';
import type { Database } from '../../platform/database/database';

export class IndicatorRepository {
  constructor(private readonly database: Database) {}

  /** A scan that found none leaves what is there: the bytes are the same, so it can only have failed to read them. */
  async save(fileId: number, indicators: Indicator[]): Promise<void> {
    if (indicators.length === 0) return;
    const { sql } = this.database;
    const rows = indicators.map((indicator, position) => ({
      ...indicator,
      file_id: fileId,
      position,
    }));
    await sql.deleteFrom('file_indicators').where('file_id', '=', fileId).execute();
    await sql.insertInto('file_indicators').values(rows).execute();
  }

  of(fileId: number): Promise<Indicator[]> {
    return this.database.sql
      .selectFrom('file_indicators')
      .select(['kind', 'value'])
      .where('file_id', '=', fileId)
      .orderBy('position')
      .execute();
  }
}
