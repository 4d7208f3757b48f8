import { SILENCE_MS } from '../../../src/web/features/events/connection';
import { rescanRequested } from '../../../src/web/features/file';
import { openEventStream } from '../../../src/web/services/eventStream';
import { openDashboard, TOKEN } from '../support/dashboard';
import { settle } from '../support/fakeApi';
import { setTabHidden } from '../support/tab';
import { A, B, listOf } from '../support/wire';

jest.mock('../../../src/web/services/eventStream');

const DETAILS = `GET /dashboard/files/details/${A}/`;
const HASHES = { hash: A, md5: 'a'.repeat(32), sha256: 'a'.repeat(64) };
const ARRIVAL = { kind: 'arrival', ...HASHES, filename: 'a.exe', malware_status: 'malicious', hunt: null };
const MATCH = { ...ARRIVAL, kind: 'hunt', hunt: { id: 1, name: 'Loaders' } };

let streams: { headers: object; emit: (signal) => void; isOpen: boolean }[];

function open(path = '/settings', features = ['events']) {
  streams = [];
  jest.mocked(openEventStream).mockImplementation((_url, headers, emit) => {
    const stream = { headers, emit, isOpen: true };
    streams.push(stream);
    return () => (stream.isOpen = false);
  });
  return openDashboard(path, { config: { features } });
}

const signal = (sent: object) => (streams.at(-1).emit(sent), settle());
const send = (name: string, data = {}, id?: string) =>
  signal({ kind: 'event', name, id, data: JSON.stringify(data) });
const areOpen = () => streams.map(({ isOpen }) => isOpen);

test('without the feature, no stream is opened', async () => {
  await open('/settings', []);
  expect(streams).toEqual([]);
});

test('the open file is read again when it changes or the stream comes back, and not for another file', async () => {
  const { api } = await open(`/files/${A}`);
  await api.last(DETAILS).answer({ sha1: A });
  await send('file_changed', { hash: B, md5: 'b', sha256: 'b' });
  expect(api.all(DETAILS)).toHaveLength(1);
  await send('file_changed', HASHES);
  await send('ready');
  expect(api.all(DETAILS)).toHaveLength(3);
});

test("a job's end is asked about at once, and with the stream down at the usual interval", async () => {
  const poll = 'GET /dashboard/rescans/one/';
  const app = await open();
  await app.dispatch(rescanRequested(A));
  await app.api.last('POST /dashboard/rescans/').answer({ job_uuid: 'one' });
  await app.api.last(poll).answer({ processing_status: 'scanning' });
  await send('job_settled', { job_uuid: 'one' });
  expect(app.api.all(poll)).toHaveLength(2);

  await signal({ kind: 'closed' });
  await app.api.last(poll).answer({ processing_status: 'scanning' });
  await app.wait(7500);
  await app.api.last(poll).answer({ processing_status: 'completed' });
  expect(app.said).toEqual(['success: Rescan was completed successfully.']);
});

describe('the connection', () => {
  test('is tried again in silence, ever later up to 30 s, and soon again once it has worked', async () => {
    const app = await open();
    async function expectRetryAfter(ms: number) {
      await signal({ kind: 'closed', status: 502 });
      await app.wait(ms - 1);
      expect(areOpen()).not.toContain(true);
      await app.wait(1);
      expect(areOpen().at(-1)).toBe(true);
    }
    for (const seconds of [1, 2, 4, 8, 16, 30, 30]) await expectRetryAfter(seconds * 1000);
    await send('ready');
    await expectRetryAfter(1000);
    expect(app.said).toEqual([]);
  });

  test('is replaced when the heartbeat stops', async () => {
    const app = await open();
    await app.wait(SILENCE_MS - 1);
    await signal({ kind: 'heartbeat' });
    await app.wait(SILENCE_MS - 1);
    expect(areOpen()).toEqual([true]);
    await app.wait(1001);
    expect(areOpen()).toEqual([false, true]);
  });

  test('closes while the tab is hidden, and then asks for what it missed', async () => {
    const app = await open();
    await send('ready', {}, '41');
    await setTabHidden(true);
    await app.wait(60_000);
    expect(areOpen()).toEqual([false]);
    await setTabHidden(false);
    expect(streams[1].headers).toEqual({ Authorization: `Token ${TOKEN}`, 'Last-Event-ID': '41' });
  });

  test('outlives an event that cannot be read', async () => {
    const app = await open();
    await signal({ kind: 'event', name: 'notice', data: '{' });
    await app.wait(1000);
    expect(areOpen()).toEqual([false, true]);
  });

  test.each([
    ['a sign-out', (app) => app.go('/signout')],
    ['a 401', () => signal({ kind: 'closed', status: 401 })],
  ])('ends for good at %s, and news that waited is not shown', async (_, end) => {
    const app = await open();
    await send('notice', ARRIVAL);
    await end(app);
    await app.wait(60_000);
    expect([app.url, areOpen()]).toEqual(['/signin', [false]]);
    expect(app.said.join()).not.toContain('a.exe');
  });
});

describe('news', () => {
  test.each([
    [ARRIVAL, 'a.exe has arrived, and is malicious.'],
    [{ ...ARRIVAL, kind: 'change', malware_status: 'none' }, 'a.exe has changed, and is not fully scanned.'],
    [MATCH, 'Your hunt "Loaders" matched a.exe.'],
  ])('%# is a toast that links to the file and replaces no other', async (news, message) => {
    const app = await open();
    await send('notice', news);
    await app.wait(250);
    expect(app.notices).toMatchObject([{ message, link: { to: `/files/${A}` }, keepsPrevious: true }]);
  });

  test('that was missed brings the list of subscriptions up to date', async () => {
    const list = 'GET /dashboard/subscribed/hashes/';
    const { api } = await open('/subscriptions');
    await api.last(list).answer(listOf([{ hash: HASHES.md5 }]));
    await send('notice', ARRIVAL);
    expect(api.all(list)).toHaveLength(2);
  });

  test('that comes in a flood is counted', async () => {
    const app = await open();
    for (const news of [ARRIVAL, MATCH, ARRIVAL, MATCH, MATCH]) await send('notice', news);
    await app.wait(250);
    await send('notice', MATCH);
    await app.wait(9000);
    expect(app.said).toEqual([
      'neutral: Your subscriptions have 2 updates.',
      'neutral: Your hunts have 3 new matches.',
    ]);
    await app.wait(2000);
    expect(app.said.at(-1)).toBe('neutral: Your hunt "Loaders" matched a.exe.');
  });
});
