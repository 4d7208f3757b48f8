import { mkdtempSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { sql } from 'kysely';
import { Database } from '../../../src/server/platform/database/database';
import { sqliteBackend } from '../../../src/server/platform/database/sqlite';
import { until } from '../../support/until';

// No test can cut the power, so these hold the disk's answer back, and see who waits for it.
let folder, database, flushes;

beforeEach(async () => {
  folder = mkdtempSync(path.join(tmpdir(), 'assay-durability-'));
  database = new Database(sqliteBackend(path.join(folder, 'assay.db')));
  await sql`create table items (name)`.execute(database.sql);
  const handle = await open(__filename);
  await handle.close();
  flushes = [];
  jest.spyOn(Object.getPrototypeOf(handle), 'datasync').mockImplementation(() => {
    return new Promise((end, fail) => flushes.push({ end, fail }));
  });
});

afterEach(async () => {
  jest.restoreAllMocks();
  await database.close();
  rmSync(folder, { recursive: true });
});

const insert = (name) => sql`insert into items values (${name})`.execute(database.sql);
const count = async () => (await sql`select * from items`.execute(database.sql)).rows.length;

test('a write waits for a flush that began after it, writes share one, and reads wait for none', async () => {
  const returned = [];
  const first = insert('first').then(() => returned.push('first'));
  await until(() => flushes.length === 1);
  const later = ['second', 'third'].map((name) =>
    database.transaction(() => insert(name)).then(() => returned.push(name)),
  );
  await until(async () => (await count()) === 3);
  expect(returned).toEqual([]);

  flushes[0].end();
  await first;
  await until(() => flushes.length === 2);
  expect(returned).toEqual(['first']);

  flushes[1].end();
  await Promise.all(later);
  expect(flushes).toHaveLength(2);
});

test('a flush that fails fails its write, and not the next', async () => {
  const first = insert('first');
  await until(() => flushes.length === 1);
  flushes[0].fail(new Error('EIO'));
  await expect(first).rejects.toThrow('EIO');

  const second = insert('second');
  await until(() => flushes.length === 2);
  flushes[1].end();
  await expect(second).resolves.toMatchObject({ numAffectedRows: 1n });
});
