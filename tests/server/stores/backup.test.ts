import { sql } from 'kysely';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { backUp } from '../../../src/server/modules/backup/backup';
import { Restore, verifyBackup } from '../../../src/server/modules/backup/restore';
import { sampleKey } from '../../../src/server/modules/files/samples';
import { applyMigrations } from '../../../src/server/platform/database/migrate';
import { MIGRATIONS } from '../../../src/server/platform/database/migrations';
import { startAssay } from '../../support/assay';
import { Client } from '../../support/client';
import { eicar } from '../../support/samples/eicar';
import { uniqueText } from '../../support/samples/unique';
import { contentsOf, NOTHING } from '../../support/stores/contents';
import { putBlob, useStores, withStore } from '../../support/stores/platform';

const stores = useStores();
const folder = mkdtempSync(path.join(tmpdir(), 'assay-backup-'));
afterAll(() => rmSync(folder, { recursive: true }));
const newPath = () => path.join(folder, randomBytes(4).toString('hex'));

const watcher = (changes = {}) => ({
  signal: new AbortController().signal,
  progress() {},
  warn() {},
  ...changes,
});

async function backupOf(env, changes?, file = newPath()) {
  await withStore(env, (store) => backUp(store, file, watcher(changes)));
  return file;
}

async function restore(file, env, changes?) {
  const backup = await verifyBackup(file, watcher());
  return withStore(env, (store) => new Restore(store, backup, watcher(changes)).run());
}

async function running(env, options?) {
  const assay = await startAssay(env, options);
  stores.afterTest(() => assay.stop({ keepData: true }));
  return assay;
}

/** A running server with three uploads that wait for their scans. */
async function usedStore() {
  const env = await stores.fresh();
  const assay = await running(env, { scans: false });
  const ana = await assay.account();
  for (const content of [eicar(), '', randomBytes(200_000)])
    await ana.upload(content, { name: 'счёт\n"7".docx' });
  return { env, assay, ana };
}

test('a restored store equals its source, takes the same keys, and does the scans that were waiting', async () => {
  const { env, assay, ana } = await usedStore();
  const gone = await assay.account();
  await assay.platform.database.sql.deleteFrom('accounts').where('id', '=', gone.id).execute();
  const [file, target] = [await backupOf(env), await stores.fresh()];
  expect(statSync(file).mode & 0o077).toBe(0);

  expect(await restore(file, target)).toMatchObject({ files: 3, bytes: 200_068 });
  expect(await contentsOf(target)).toEqual(await contentsOf(env));

  const restored = await running(target);
  const client = new Client(restored.url, ana.token);
  expect((await client.ok('GET', '/dashboard/settings/')).api_key).toBe(ana.token);
  const first = (await client.ok('GET', '/dashboard/uploads/')).results.at(-1);
  expect((await client.settled('uploads', first.job_uuid)).file.malware_status).toBe('malicious');
  expect((await restored.account('viewer')).id).toBe(gone.id + 1);
});

test('what happens during a backup is not in it', async () => {
  const { env, assay, ana } = await usedStore();
  const before = await contentsOf(env);
  const [file, target] = [newPath(), await stores.fresh()];
  await withStore(env, async (store) => {
    const { tableNames } = store.database.backend;
    // Asked for inside the snapshot, before any table is read.
    store.database.backend.tableNames = async (db) => {
      const names = await tableNames(db);
      await ana.upload(uniqueText());
      await assay.account();
      return names;
    };
    await backUp(store, file, watcher());
  });
  await restore(file, target);
  expect(await contentsOf(target)).toEqual(before);
  expect(await contentsOf(env)).not.toEqual(before);
});

test('lost and damaged samples are named, and the rest is backed up', async () => {
  const { env, assay } = await usedStore();
  const [lost, damaged] = await assay.platform.database.sql.selectFrom('files').select('sha256').execute();
  await assay.platform.blobs.remove(sampleKey(lost.sha256));
  await putBlob(assay.platform, sampleKey(damaged.sha256), 'rot');
  const warnings: string[] = [];
  const file = await backupOf(env, { warn: (text) => warnings.push(text) });
  expect(warnings.sort()).toEqual([
    expect.stringContaining(`${lost.sha256} was deleted or is lost`),
    expect.stringContaining(`${damaged.sha256} are damaged`),
  ]);
  expect(await restore(file, await stores.fresh())).toMatchObject({ files: 2 });
});

test('a backup that is stopped keeps the earlier one, and none replaces another kind of file', async () => {
  const { env, ana } = await usedStore();
  const file = await backupOf(env);
  const earlier = readFileSync(file);
  await ana.upload(uniqueText());
  const stopping = new AbortController();
  const stopped = backupOf(env, { signal: stopping.signal, progress: () => stopping.abort() }, file);
  await expect(stopped).rejects.toThrow(/abort/);
  expect(readFileSync(file).equals(earlier)).toBe(true);
  expect(readdirSync(folder).join()).not.toContain('partial');
  expect(readFileSync(await backupOf(env, {}, file)).length).toBeGreaterThan(earlier.length);

  writeFileSync(file, 'notes');
  await expect(backupOf(env, {}, file)).rejects.toThrow('is no earlier backup');
  await expect(backupOf(env, {}, folder)).rejects.toThrow('it is a folder');
});

test('any changed byte, and any missing end, is refused', async () => {
  const whole = readFileSync(await backupOf((await usedStore()).env));
  const verify = (bytes) => {
    writeFileSync(path.join(folder, 'damaged'), bytes);
    return verifyBackup(path.join(folder, 'damaged'), watcher());
  };
  const spread = Array.from({ length: 40 }, (_, step) => 12 + Math.floor((whole.length * step) / 40));
  for (const position of [
    ...spread,
    whole.length - 100,
    whole.length - 80,
    whole.length - 9,
    whole.length - 1,
  ]) {
    await expect(verify(whole.with(position, whole[position] ^ 1))).rejects.toThrow('it is damaged');
    await expect(verify(whole.subarray(0, position))).rejects.toThrow('its end is missing');
  }
  for (const other of ['', 'x'.repeat(5000)])
    await expect(verify(other)).rejects.toThrow('not an Assay backup');
});

test('a store that is in use, is not empty or has the files of another is refused unchanged', async () => {
  const { env } = await usedStore();
  const [file, stopped, withFiles] = [await backupOf(env), await stores.fresh(), await stores.fresh()];
  await restore(file, stopped);
  await withStore(withFiles, (store) => putBlob(store, 'samples/ab/theirs', 'x'));

  for (const [target, reason] of [
    [env, 'is in use'],
    [stopped, 'is not empty'],
    [withFiles, 'belongs to another installation'],
  ] as const) {
    const before = await contentsOf(target);
    await expect(restore(file, target)).rejects.toThrow(reason);
    expect(await contentsOf(target)).toEqual(before);
  }
});

test('a restore that is stopped among the files leaves nothing, and can be run again', async () => {
  const { env } = await usedStore();
  const [file, target, stopping] = [await backupOf(env), await stores.fresh(), new AbortController()];
  const progress = (text) => text.startsWith('Files') && stopping.abort();
  await expect(restore(file, target, { signal: stopping.signal, progress })).rejects.toThrow(/abort/);
  expect(await contentsOf(target)).toEqual(NOTHING);
  await restore(file, target);
  expect(await contentsOf(target)).toEqual(await contentsOf(env));
});

describe('between releases', () => {
  const LATER = {
    async up(db) {
      await sql`create table later (email text, greeting text)`.execute(db);
      await sql`insert into later select email, 'hello' from accounts`.execute(db);
    },
  };
  afterEach(() => delete MIGRATIONS['999-later']);

  test('an older backup goes through the migrations, and a new table is carried with no more code', async () => {
    const { env, ana } = await usedStore();
    const [older, upgraded, copy] = [await backupOf(env), await stores.fresh(), await stores.fresh()];
    MIGRATIONS['999-later'] = LATER;
    await restore(older, upgraded);
    await restore(await backupOf(upgraded), copy);
    expect((await contentsOf(copy)).tables.later).toEqual([
      JSON.stringify({ email: ana.email, greeting: 'hello' }),
    ]);
  });

  test('a migration that fails after the files are in leaves nothing', async () => {
    const [file, target] = [await backupOf((await usedStore()).env), await stores.fresh()];
    MIGRATIONS['999-later'] = { up: () => Promise.reject(new Error('no room')) };
    await expect(restore(file, target)).rejects.toThrow('no room');
    expect(await contentsOf(target)).toEqual(NOTHING);
  });

  test('a newer backup is refused', async () => {
    const { env, assay } = await usedStore();
    const { database } = assay.platform;
    MIGRATIONS['999-later'] = LATER;
    await database.transaction(() => applyMigrations(database, ['999-later']));
    const file = await backupOf(env);
    delete MIGRATIONS['999-later'];
    await expect(verifyBackup(file, watcher())).rejects.toThrow('from a newer release');
  });
});
