import { cpSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { version } from '../../package.json';
import { Restore, verifyBackup } from '../../src/server/modules/backup/restore';
import { startAssay } from '../support/assay';
import { Client } from '../support/client';
import { testEnvironment } from '../support/environment';
import { digest } from '../support/scanning';
import { withStore } from '../support/stores/platform';

const RELEASES = path.join(__dirname, '../fixtures/releases');

const WAYS_IN = {
  'data folder': async (release, ASSAY_DATA_DIR) =>
    cpSync(path.join(RELEASES, release, 'data'), ASSAY_DATA_DIR, { recursive: true }),
  async backup(release, ASSAY_DATA_DIR) {
    const watcher = { signal: new AbortController().signal, progress() {}, warn() {} };
    const backup = await verifyBackup(path.join(RELEASES, release, 'assay.backup'), watcher);
    await withStore(await testEnvironment({ ASSAY_DATA_DIR }), (store) =>
      new Restore(store, backup, watcher).run(),
    );
  },
};

test('this release has a fixture, which `npm run fixture` makes', () => {
  expect(readdirSync(RELEASES)).toContain(version);
});

describe.each(readdirSync(RELEASES).flatMap((release) => Object.keys(WAYS_IN).map((way) => [way, release])))(
  'the %s of release %s',
  (way, release) => {
    const { origin, ...accounts } = JSON.parse(
      readFileSync(path.join(RELEASES, release, 'answers.json'), 'utf8'),
    );
    let assay, analyst;

    beforeAll(async () => {
      const ASSAY_DATA_DIR = mkdtempSync(path.join(tmpdir(), 'assay-release-'));
      await WAYS_IN[way](release, ASSAY_DATA_DIR);
      assay = await startAssay({ ASSAY_DATA_DIR, ASSAY_PUBLIC_URL: origin });
      analyst = new Client(assay.url, accounts.analyst.key);
    });
    afterAll(() => assay.stop());

    test.each(Object.keys(accounts))("answers the %s's key as it did", async (who) => {
      const { key, answers } = accounts[who];
      const now = {};
      for (const route of Object.keys(answers))
        now[route] = await new Client(assay.url, key).ok('GET', route);
      expect(now).toMatchObject(answers);
    });

    test('has every sample, and the signatures and passwords that give each its verdict', async () => {
      const { results } = await analyst.search('');
      expect(results.length).toBeGreaterThan(3);
      for (const { hash, malware_status } of results) {
        const headers = { 'x-apikey': analyst.token };
        const bytes = await (
          await fetch(`${assay.url}/api/v3/files/${hash}/download`, { headers })
        ).arrayBuffer();
        expect(digest('sha1', Buffer.from(bytes))).toBe(hash);
        expect(await analyst.rescan(hash)).toMatchObject({ malware_status, gaps: [] });
      }
    });
  },
);
