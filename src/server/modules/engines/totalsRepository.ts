import type { Database } from '../../platform/database/database';
import type { Tables } from '../../platform/database/tables';

export type EngineTotals = Tables['engine_totals'];

export class TotalsRepository {
  constructor(private readonly database: Database) {}

  async add(totals: EngineTotals): Promise<void> {
    await this.database.sql
      .insertInto('engine_totals')
      .values(totals)
      .onConflict((conflict) =>
        conflict.column('engine').doUpdateSet((eb) => ({
          runs: eb('engine_totals.runs', '+', totals.runs),
          failures: eb('engine_totals.failures', '+', totals.failures),
          microseconds: eb('engine_totals.microseconds', '+', totals.microseconds),
        })),
      )
      .execute();
  }

  all(): Promise<EngineTotals[]> {
    return this.database.sql.selectFrom('engine_totals').selectAll().orderBy('engine').execute();
  }
}
