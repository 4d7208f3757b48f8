import { sql } from 'kysely';
import type { Logger } from '../../logger';
import { MINUTE, setClockCorrection } from '../../time';
import type { Sql } from '../backend';

const COMPARE_EVERY_MS = 5 * MINUTE;

async function compareClocks(db: Sql): Promise<void> {
  await db.connection().execute(async (connection) => {
    const before = Date.now();
    const { rows } = await sql<{ time: number }>`
      select floor(extract(epoch from clock_timestamp()) * 1000) as time`.execute(connection);
    const after = Date.now();
    const time = rows[0]?.time ?? after;
    // The least correction that fits what was seen, so none where the clocks may agree.
    setClockCorrection(time - Math.min(Math.max(time, before), after));
  });
}

/**
 * Keeps this process on the database's time. Leases, and whether a verdict is newer than an upload, compare
 * times that different machines wrote. Returns the function that stops it.
 */
export async function followClock(db: Sql, log: Logger): Promise<() => void> {
  await compareClocks(db);
  const timer = setInterval(() => {
    compareClocks(db).catch((error: unknown) => log.warn({ err: error }, 'clocks not compared'));
  }, COMPARE_EVERY_MS).unref();
  return () => clearInterval(timer);
}
