import { sql } from 'kysely';
import { copyFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { appliedMigrations, applyMigrations } from '../../../src/server/platform/database/migrate';
import { MIGRATIONS } from '../../../src/server/platform/database/migrations';
import { EMBEDDED } from '../../support/stores/networked';
import { useStores, withStore } from '../../support/stores/platform';

const stores = useStores();
const ALL = Object.keys(MIGRATIONS);

const schemaOf = (env) =>
  withStore(env, async ({ database }) => ({
    migrations: await appliedMigrations(database),
    tables: await database.backend.tableNames(database.sql),
  }));

async function olderStore(overrides?) {
  const env = await stores.fresh(overrides);
  await withStore(env, ({ database }) =>
    database.transaction(async () => {
      await applyMigrations(database, ALL.slice(0, 2));
      await sql`insert into sign_in_attempts values ('kept', 1, '')`.execute(database.sql);
    }),
  );
  return env;
}

test('an older database is brought up to date, and keeps its rows', async () => {
  const { database } = await stores.open(await olderStore(), { create: false });
  expect(await appliedMigrations(database)).toEqual(ALL);
  expect(await database.sql.selectFrom('sign_in_attempts').select('key').execute()).toEqual([
    { key: 'kept' },
  ]);
});

test('SQLite is snapshotted first, unless it is new', async () => {
  const [older, fresh, rolledBack] = [
    await olderStore(EMBEDDED),
    await stores.fresh(EMBEDDED),
    await stores.fresh(EMBEDDED),
  ];
  const before = await schemaOf(older);
  for (const env of [older, fresh]) await stores.open(env);

  const snapshotsOf = (env) => readdirSync(env.ASSAY_DATA_DIR).filter((name) => name.includes('before'));
  expect([snapshotsOf(older), snapshotsOf(fresh)]).toEqual([[`assay.db.before-${ALL[2]}`], []]);
  copyFileSync(
    path.join(older.ASSAY_DATA_DIR, snapshotsOf(older)[0]),
    path.join(rolledBack.ASSAY_DATA_DIR, 'assay.db'),
  );
  expect(await schemaOf(rolledBack)).toEqual(before);
});

test('a database from a newer release is refused untouched', async () => {
  const env = await olderStore();
  await withStore(env, ({ database }) =>
    sql`insert into migrations values ('999-later', '')`.execute(database.sql),
  );
  await expect(stores.open(env)).rejects.toThrow(/newer release of Assay \(it has migration 999-later\)/);

  MIGRATIONS['999-later'] = { up: async () => {} };
  stores.afterTest(() => delete MIGRATIONS['999-later']);
  expect((await schemaOf(env)).migrations).toEqual([...ALL.slice(0, 2), '999-later']);
  expect(readdirSync(env.ASSAY_DATA_DIR).join()).not.toMatch(/before|secret/);
});

test('when a migration fails, those before it are undone too', async () => {
  const env = await olderStore();
  const before = await schemaOf(env);
  MIGRATIONS['999-broken'] = { up: async (db) => void (await sql`select * from nowhere`.execute(db)) };
  stores.afterTest(() => delete MIGRATIONS['999-broken']);
  await expect(stores.open(env)).rejects.toThrow(/migration 999-broken failed and was undone: .*nowhere/);
  expect(await schemaOf(env)).toEqual(before);
});

test('a command that makes no store says where it looked', async () => {
  const env = await stores.fresh();
  const place = env.ASSAY_DATABASE_URL?.replace('assay@', '') ?? env.ASSAY_DATA_DIR;
  await expect(stores.open(env, { create: false })).rejects.toThrow(`No Assay data in ${place}.`);
  expect(readdirSync(env.ASSAY_DATA_DIR)).toEqual([]);
});
