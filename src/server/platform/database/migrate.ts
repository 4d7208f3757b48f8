import { Migrator, sql, type Kysely } from 'kysely';
import { messageOf } from '../errors';
import { MIGRATIONS } from './migrations';
import type { Tables } from './tables';

const MIGRATION_TABLE = 'migrations';

async function appliedMigrations(kysely: Kysely<Tables>): Promise<string[]> {
  const tables = await kysely.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some(({ name }) => name === MIGRATION_TABLE)) return [];
  const { rows } = await sql<{ name: string }>`select name from ${sql.table(MIGRATION_TABLE)}`.execute(
    kysely,
  );
  return rows.map(({ name }) => name);
}

/** Applies the pending migrations. `snapshot` runs first, unless the database is new. */
export async function migrate(
  kysely: Kysely<Tables>,
  snapshot: (nextMigration: string) => Promise<void>,
): Promise<void> {
  const applied = await appliedMigrations(kysely);
  const unknown = applied.find((name) => !(name in MIGRATIONS));
  if (unknown)
    throw new Error(`it is from a newer release of Assay (it has migration ${unknown}). Upgrade Assay.`);

  const next = Object.keys(MIGRATIONS).find((name) => !applied.includes(name));
  if (!next) return;
  if (applied.length > 0) await snapshot(next);

  const { error } = await new Migrator({
    db: kysely,
    provider: { getMigrations: () => Promise.resolve(MIGRATIONS) },
    migrationTableName: MIGRATION_TABLE,
    migrationLockTableName: `${MIGRATION_TABLE}_lock`,
  }).migrateToLatest();
  if (error) throw new Error(`a migration failed and was undone: ${messageOf(error)}`);
}
