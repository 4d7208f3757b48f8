import { once } from 'node:events';
import { Refusal } from '../../../src/server/platform/errors';
import { JobTable } from '../../../src/server/platform/queue/jobTable';
import type { JobHandler, JobKind } from '../../../src/server/platform/queue/queue';
import { now } from '../../../src/server/platform/time';
import { useStores } from '../../support/stores/platform';
import { until } from '../../support/until';

const stores = useStores();
const KIND: JobKind<string> = { name: 'test', attempts: 2 };

function record({ queue }, act: JobHandler<string>['run'] = async () => {}, concurrency = 1) {
  const seen = { runs: [] as string[], givenUp: [] as string[] };
  queue.work(KIND, {
    concurrency,
    run: (payload, stopping) => (seen.runs.push(payload), act(payload, stopping)),
    giveUp: async (payload, error) => void seen.givenUp.push(`${payload}: ${error.message}`),
  });
  return seen;
}

const drained = ({ queue }) => until(async () => (await queue.state()).length === 0);
const jobIn = ({ database }) => database.sql.selectFrom('jobs').selectAll().executeTakeFirstOrThrow();
const untilAborted = async (_payload, stopping) => void (await once(stopping, 'abort'));

test('a job commits with its transaction, or not at all', async () => {
  const platform = await stores.open();
  const { database, queue } = platform;
  const seen = record(platform);
  const failing = database.transaction(async () => {
    await queue.add(KIND, 'undone', 'a');
    throw new Error('no');
  });
  await expect(failing).rejects.toThrow('no');
  await database.transaction(() => queue.add(KIND, 'kept', 'a'));
  await drained(platform);
  expect(seen.runs).toEqual(['kept']);
});

test('lanes take turns, also one that joins while a long one is being served', async () => {
  const platform = await stores.open();
  const { database, queue } = platform;
  await database.transaction(async () => {
    for (let index = 0; index < 30; index++) await queue.add(KIND, `a${index}`, 'a');
    for (const job of ['b0', 'b1']) await queue.add(KIND, job, 'b');
  });
  expect(await queue.state()).toEqual([
    { kind: 'test', waiting: 32, running: 0, retrying: 0, oldest: expect.stringMatching(/Z$/) },
  ]);
  const { runs } = record(platform, async (job) => {
    if (job === 'a10') for (const late of ['c0', 'c1']) await queue.add(KIND, late, 'c');
  });
  await drained(platform);
  expect(runs.slice(0, 5)).toEqual(['a0', 'b0', 'a1', 'b1', 'a2']);
  expect(runs.slice(12, 18)).toEqual(['a10', 'a11', 'c0', 'a12', 'c1', 'a13']);
});

test('processes share the jobs, and each runs once', async () => {
  const env = await stores.fresh();
  const platforms = [await stores.open(env), await stores.open(env), await stores.open(env)];
  const jobs = Array.from({ length: 100 }, (_, index) => String(index));
  await platforms[0].database.transaction(async () => {
    for (const job of jobs) await platforms[0].queue.add(KIND, job, job.at(-1)!);
  });
  const seen = platforms.map((platform) => record(platform, () => until(allAreAtWork).then(), 3));
  const allAreAtWork = () => seen.every(({ runs }) => runs.length > 0);
  await drained(platforms[0]);
  expect(seen.flatMap(({ runs }) => runs).sort()).toEqual(jobs.sort());
});

test('a job that throws is tried again and at last given up; a refused one at once', async () => {
  const platform = await stores.open();
  for (const job of ['once', 'always', 'refused']) await platform.queue.add(KIND, job, job);
  const seen = record(platform, async (job) => {
    if (job === 'refused') throw new Refusal('not allowed');
    if (job === 'always' || seen.runs.length === 1) throw new Error('broken');
  });
  await drained(platform);
  expect(seen.runs.sort()).toEqual(['always', 'always', 'once', 'once', 'refused']);
  expect(seen.givenUp).toEqual(['refused: not allowed', 'always: broken']);
});

test("a dead worker's job runs again when its lease ends, at the cost of no attempt", async () => {
  const platform = await stores.open();
  const table = new JobTable(platform.database);
  const endLease = () => platform.database.sql.updateTable('jobs').set({ due_at: now() }).execute();
  await platform.queue.add(KIND, 'orphan', 'a');
  for (let death = 0; death <= KIND.attempts; death++) {
    expect(await table.claim(KIND.name)).toBeDefined();
    expect(await table.claim(KIND.name)).toBeUndefined();
    await endLease();
  }
  const seen = record(platform);
  await drained(platform);
  expect(seen).toEqual({ runs: ['orphan'], givenUp: [] });
});

test('a live worker renews its lease, and one that stops hands the job back', async () => {
  const env = await stores.fresh();
  const [first, second] = [await stores.open(env), await stores.open(env)];
  await first.queue.add(KIND, 'long', 'a');
  const started = record(first, untilAborted);
  await until(() => started.runs.length);
  const seen = record(second);

  const { due_at } = await jobIn(first);
  await until(async () => (await jobIn(first)).due_at > due_at);
  expect(seen.runs).toEqual([]);
  await first.queue.stop();
  await drained(second);
  expect(seen.runs).toEqual(['long']);
});
