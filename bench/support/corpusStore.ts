import { sql } from 'kysely';
import { createHash } from 'node:crypto';
import {
  createReadStream,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { finished } from 'node:stream/promises';
import { startAssay } from '../../tests/support/assay';
import { addOwners, fillStore, ownerEmail } from '../../tests/support/corpus/fill';
import type { Environment } from '../../tests/support/environment';
import { Product, runAssay } from '../../tests/support/product';
import { queryPostgres, startPostgres } from '../../tests/support/stores/postgres';
import type { BenchOptions } from './measure';

const DATABASES = ['SQLite', 'PostgreSQL'] as const;
type DatabaseName = (typeof DATABASES)[number];

export function databasesOf({ database }: BenchOptions): DatabaseName[] {
  const chosen = DATABASES.filter((name) => !database || name.toLowerCase() === database.toLowerCase());
  if (chosen.length === 0) throw new Error(`--database must be ${DATABASES.join(' or ')}.`);
  return chosen;
}

export const [SMALL, LARGE] = [100_000, 1_000_000];
/** The account that asks. Like any analyst it has private uploads, and does not see those of others. */
export const VIEWER = 1;

const ROOT = path.resolve(__dirname, '../..');
const CACHE = path.join(tmpdir(), 'assay-bench-stores');
// A store is filled again when one of these changes. A change to the product migrates it, as it would any other.
const SOURCES = ['digests', 'files', 'fill', 'random'].map((name) => `tests/support/corpus/${name}.ts`);
const POSTGRES = { shared_buffers: '1GB', maintenance_work_mem: '1GB', max_wal_size: '8GB' };

const fingerprint = () =>
  createHash('sha256')
    .update(SOURCES.map((source) => readFileSync(path.join(ROOT, source), 'utf8')).join())
    .digest('hex');

async function fillSqlite(env: Environment, count: number) {
  const assay = await startAssay(env, { scans: false });
  const { database } = assay.platform;
  await addOwners(assay);
  for (const pragma of ['cache_size = -1000000', 'wal_autocheckpoint = 250000'])
    await sql.raw(`pragma ${pragma}`).execute(database.sql);
  await fillStore(database, count, (done) => {
    if (done % 50_000 === 0) console.error(`Filling SQLite: ${done} of ${count} files`);
  });
  await assay.stop({ keepData: true });
}

/** As a site grows: by restoring a backup of the SQLite store. */
async function fillPostgres(env: Environment, count: number) {
  const backup = `${env.ASSAY_DATA_DIR}.backup`;
  for (const [command, store] of [
    ['backup', await openStore('SQLite', count)],
    ['restore', { env }],
  ] as const) {
    console.error(`Filling PostgreSQL: the ${command} of ${count} files`);
    const { code, stderr } = await runAssay([command, backup], store.env);
    if (code !== 0) throw new Error(stderr);
  }
  rmSync(backup);
  // Else autovacuum would do it in the middle of a run.
  await queryPostgres(env.ASSAY_DATABASE_URL, 'vacuum');
}

/** The settings of a store with `count` made-up files. It is filled once, and kept for later runs. */
async function openStore(database: DatabaseName, count: number) {
  const folder = path.join(CACHE, `${database.toLowerCase()}-${count}`);
  const [stamp, cluster] = ['filled', 'cluster'].map((name) => path.join(folder, name));
  const filledFrom = fingerprint();
  const isFilled = existsSync(stamp) && readFileSync(stamp, 'utf8') === filledFrom;
  if (isFilled) await readThrough(folder);
  else rmSync(folder, { recursive: true, force: true });

  mkdirSync(database === 'SQLite' ? folder : cluster, { recursive: true });
  const postgres = database === 'SQLite' ? undefined : await startPostgres(POSTGRES, cluster);
  const env: Environment = {
    ASSAY_DATA_DIR: path.join(folder, 'data'),
    ASSAY_RATE_LIMIT: '0',
    ...(postgres && { ASSAY_DATABASE_URL: postgres.url }),
  };
  if (!isFilled) await (postgres ? fillPostgres : fillSqlite)(env, count);
  writeFileSync(stamp, filledFrom);
  return { env, close: async () => postgres?.stop() };
}

/** A server that has run for a while has its database in the system's cache. Else this would time the disk. */
async function readThrough(folder: string) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isFile()) await finished(createReadStream(file, { highWaterMark: 2 ** 20 }).resume());
    else if (entry.isDirectory() && entry.name !== 'pg_wal') await readThrough(file);
  }
}

/** The built product on such a store. */
export async function serveStore(database: DatabaseName, count: number) {
  const { env, close } = await openStore(database, count);
  const product = await Product.start(env, ['serve', '--no-workers']);
  return {
    count,
    env,
    client: await product.client(ownerEmail(VIEWER)),
    stop: () => product.kill().finally(close),
  };
}

export type ServedStore = Awaited<ReturnType<typeof serveStore>>;
