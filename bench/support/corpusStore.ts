import { sql } from 'kysely';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { startAssay } from '../../tests/support/assay';
import { OWNERS } from '../../tests/support/corpus/files';
import { fillStore } from '../../tests/support/corpus/fill';
import type { Environment } from '../../tests/support/environment';
import { startPostgres } from '../../tests/support/stores/postgres';

export type Dialect = 'sqlite' | 'postgres';

const ROOT = path.resolve(__dirname, '../..');
const CACHE = path.join(tmpdir(), 'assay-bench-stores');
// A store is filled again when one of these changes.
const SOURCES = [
  'tests/support/corpus/digests.ts',
  'tests/support/corpus/files.ts',
  'tests/support/corpus/fill.ts',
  'src/server/platform/database/migrations',
  'src/server/modules/search/terms',
  'src/server/modules/similar/digestTerms.ts',
];

const contentOf = (entry: string): string =>
  statSync(entry).isDirectory()
    ? readdirSync(entry)
        .map((name) => contentOf(path.join(entry, name)))
        .join()
    : readFileSync(entry, 'utf8');

const fingerprint = () =>
  createHash('sha256')
    .update(SOURCES.map((source) => contentOf(path.join(ROOT, source))).join())
    .digest('hex');

async function fill(dialect: Dialect, env: Environment, count: number) {
  const assay = await startAssay(env, { scans: false });
  const { database } = assay.platform;
  for (let owner = 1; owner <= OWNERS; owner++) await assay.account('analyst', `owner${owner}@example.org`);
  const run = (statement: string) => sql.raw(statement).execute(database.sql);
  if (dialect === 'sqlite')
    for (const pragma of ['cache_size = -1000000', 'wal_autocheckpoint = 250000'])
      await run(`pragma ${pragma}`);
  await fillStore(database, count, (done) => {
    if (done % 50_000 === 0) console.error(`Filling ${dialect}: ${done} of ${count} files`);
  });
  // What autovacuum does in a store that grew over years.
  if (dialect === 'postgres') await run('vacuum analyze');
  await assay.stop({ keepData: true });
}

/** The settings of a store with `count` made-up files. It is filled once, and kept for later runs. */
export async function openCorpusStore(dialect: Dialect, count: number) {
  const folder = path.join(CACHE, `${dialect}-${count}`);
  const stamp = path.join(folder, 'filled');
  const isFilled =
    existsSync(stamp) && (readFileSync(stamp, 'utf8') === fingerprint() || !!process.env.STALE_OK);
  if (!isFilled) rmSync(folder, { recursive: true, force: true });
  mkdirSync(path.join(folder, 'postgres'), { recursive: true });

  const server = { fsync: 'off', shared_buffers: '1GB', max_wal_size: '8GB' };
  const postgres =
    dialect === 'postgres' ? await startPostgres(server, path.join(folder, 'postgres')) : undefined;
  const env = {
    ASSAY_DATA_DIR: path.join(folder, 'data'),
    ASSAY_RATE_LIMIT: '0',
    ...(postgres && { ASSAY_DATABASE_URL: postgres.url }),
  };
  if (!isFilled) {
    const filledFrom = fingerprint();
    await fill(dialect, env, count);
    writeFileSync(stamp, filledFrom);
  }
  return { env, close: async () => postgres?.stop() };
}
