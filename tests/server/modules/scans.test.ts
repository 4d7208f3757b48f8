import { readdirSync } from 'node:fs';
import path from 'node:path';
import { EngineFailure } from '../../../src/server/scanning/failure';
import { useAssay } from '../../support/assay';
import { zipOf } from '../../support/samples/archives';
import { eicar } from '../../support/samples/eicar';
import { HANGING_RULE } from '../../support/scanning';
import { until } from '../../support/until';

const assay = useAssay();
let ana;
beforeAll(async () => (ana = await assay.account()));
afterEach(() => jest.restoreAllMocks());

/** Adds an engine to those that there are. */
async function addEngine(name, scan) {
  const { engines } = assay.services;
  const others = await engines.active();
  jest
    .spyOn(engines, 'active')
    .mockResolvedValue([...others, { name, signatureCount: null, defTime: null, scan }]);
}

it('tries a file that kills its scan process twice, marks it, and goes on', async () => {
  const { scanner, engines } = assay.services;
  await assay.addRules('fragile', HANGING_RULE);
  const fragile = (await engines.active()).find(({ name }) => name === 'fragile');
  await engines.rules.remove('fragile');
  const killed = new Set<number>();
  await addEngine('fragile', async (sample, context) => {
    let isOver = false;
    const killing = until(() => {
      for (const pid of isOver || sample.name !== 'poison' ? [] : scanner.processIds()) {
        if (!killed.has(pid)) process.kill(pid, 'SIGKILL');
        killed.add(pid);
      }
      return isOver;
    });
    return fragile.scan(sample, context).finally(() => ((isOver = true), killing));
  });

  const { malware_status, gaps, job_uuid } = await ana.scan('Hangs the rule', { name: 'poison' });
  expect(malware_status).toBe('none');
  expect(gaps).toContainEqual({
    engine: 'fragile',
    reason: expect.stringContaining('SIGKILL'),
    remedy: 'Rescan the file.',
  });
  // Two tries for each of the two engines.
  expect(killed.size).toBeLessThanOrEqual(4);
  expect((await ana.settled('uploads', job_uuid)).processing_status).toBe('completed');
  expect((await ana.scan('the next file')).malware_status).toBe('clean');
});

it('does not count an engine that failed on a member, and says on which', async () => {
  await addEngine('picky', async ({ name }) => {
    if (name === 'odd.bin') throw new EngineFailure('It gave up.');
    return [];
  });
  const gaps = [{ engine: 'picky', reason: 'In inner.zip/odd.bin: It gave up.' }];
  const inner = await zipOf({ 'odd.bin': 'harmless' });
  expect(await ana.scan(await zipOf({ 'inner.zip': inner }))).toMatchObject({
    malware_status: 'none',
    avscan_score: '0/1',
    gaps,
  });
  expect(await ana.scan(await zipOf({ 'inner.zip': inner, b: eicar() }))).toMatchObject({
    malware_status: 'malicious',
    gaps,
  });
});

it('leaves nothing of what it unpacked among the temporary files', async () => {
  await ana.scan(await zipOf({ 'a.jar': await zipOf({ 'A.class': 'part' }), b: 'twin', c: 'twin' }));
  await assay.idle();
  expect(readdirSync(path.join(assay.platform.settings.dataDir, 'tmp'))).toEqual([]);
});
