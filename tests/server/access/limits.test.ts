import { sql } from 'kysely';
import { MAX_JSON_BODY_BYTES, MAX_REPORT_BYTES } from '../../../src/contract/limits';
import { laneOf } from '../../../src/server/platform/queue/queue';
import { MINUTE } from '../../../src/server/platform/time';
import { useAssay } from '../../support/assay';
import { later } from '../../support/clock';
import { signIn } from '../../support/sessions';
import { until } from '../../support/until';

const assay = useAssay({ ASSAY_RATE_LIMIT: '50' });

/** Calls until the answer is 429, and returns that answer with the number of calls before it. */
async function exhaust(call: (count: number) => Promise<{ status; headers; body }>) {
  for (let allowed = 0; allowed < 200; allowed++) {
    const { status, headers, body } = await call(allowed);
    if (status === 429) return { allowed, detail: body.detail, retryAfter: headers.get('retry-after') };
  }
}
const limitOf = (allowed: number, what: string) => ({
  allowed,
  detail: expect.stringContaining(`${allowed} ${what}`),
  retryAfter: expect.stringMatching(/^[1-9]\d*$/),
});

test("an account's requests a minute are limited across its key and its sessions, and no other's are", async () => {
  const [ana, ben] = [await assay.account(), await assay.account()];
  const callers = [ana, await signIn(assay, ana.email)];
  const refusal = await exhaust((count) => callers[count % 2].get('/dashboard/settings/'));
  expect(refusal).toEqual(limitOf(50, 'requests a minute'));
  expect((await ben.get('/dashboard/settings/')).status).toBe(200);
  expect((await later(refusal.retryAfter * 1000, () => ana.get('/dashboard/settings/'))).status).toBe(200);
});

test('links to one address are limited, whether or not it has an account', async () => {
  for (const email of [(await assay.account()).email, 'stranger@example.org']) {
    const ask = () => assay.nobody.post('/dashboard/auth/email/', { email });
    expect(await exhaust(ask)).toEqual(limitOf(10, 'sign-in links'));
    expect((await later(15 * MINUTE, ask)).status).toBe(200);
  }
});

test('failed sign-ins are limited, a forged X-Forwarded-For does not help, and a good link still works', async () => {
  const { email } = await assay.account();
  const guess = (count) =>
    assay.nobody.send(
      'POST',
      '/dashboard/auth/token/',
      { email, token: 'wrong' },
      { 'x-forwarded-for': `192.0.2.${count}` },
    );
  expect(await exhaust(guess)).toEqual(limitOf(30, 'failed sign-ins'));
  expect((await (await signIn(assay, email)).get('/dashboard/settings/')).status).toBe(200);
});

test('reports are limited in number and in size', async () => {
  const ana = await assay.account();
  const report = (message) => ana.post('/dashboard/reports/', { subject: 'Wrong', message });
  expect((await report('x'.repeat(MAX_REPORT_BYTES + 1))).body.detail).toContain('64 KiB');
  expect(await exhaust(() => report('It is harmless.'))).toEqual(limitOf(30, 'reports an hour'));
});

test('a body over the limit is refused with the limit', async () => {
  const { statusCode, body } = await assay.app.inject({
    method: 'POST',
    url: '/api/v3/dashboard/auth/email/',
    body: { email: 'x'.repeat(MAX_JSON_BODY_BYTES) },
  });
  expect([statusCode, JSON.parse(body).detail]).toEqual([413, expect.stringContaining('4 MiB')]);
});

test("one account's ten thousand queued jobs do not hold up another's single one", async () => {
  const { queue, database } = assay.platform;
  const kind = { name: 'test', attempts: 1 };
  for (let count = 0; count < 100; count++) await queue.add(kind, 'ana', laneOf(1));
  // The other 9,900 are copies, which is quicker than adding them one by one.
  await sql`
    insert into jobs (kind, payload, lane, turn, due_at, created_at)
    select a.kind, a.payload, a.lane, 100 * b.turn + a.turn, a.due_at, a.created_at
    from jobs a, jobs b where a.kind = 'test' and b.kind = 'test' and b.turn > 0`.execute(database.sql);
  expect(await queue.state()).toContainEqual(expect.objectContaining({ kind: 'test', waiting: 10_000 }));
  const done = [];
  queue.work(kind, {
    concurrency: 1,
    async run(owner) {
      if (done.push(owner) === 50) await queue.add(kind, 'ben', laneOf(2));
    },
  });
  await until(() => done.includes('ben') || done.length > 100);
  expect(done.slice(50, 52)).toContain('ben');
});
