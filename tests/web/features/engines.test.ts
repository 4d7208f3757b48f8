import { openDashboard } from '../support/dashboard';
import { A, B, listOf, NO_CONNECTION } from '../support/wire';

const history = (hash) => `GET /dashboard/files/${hash}/history/`;
const CLEAN = {
  since: '2026-01-05T10:00:00.000Z',
  malware_status: 'clean',
  avscan_score: '0/1',
  threats: [],
};

const open = (tab = 'detections', features = ['engines']) =>
  openDashboard(`/files/${A}/${tab}`, {
    config: { features },
    answers: {
      [`GET /dashboard/files/details/${A}/`]: { sha1: A },
      [`GET /dashboard/files/details/${B}/`]: { sha1: B },
    },
  });

test.each([
  ['on another tab', 'details', ['engines']],
  ['without the feature', 'detections', []],
])('the history is not asked %s', async (_, tab, features) => {
  expect((await open(tab, features)).api.all(history(A))).toEqual([]);
});

test('the history follows changes of its own file', async () => {
  const page = await open();
  await page.api.last(history(A)).answer(listOf([CLEAN]));
  await page.publish({ type: 'fileChanged', sha1: B, cause: 'server' });
  expect(page.api.all(history(A))).toHaveLength(1);

  await page.publish({ type: 'fileChanged', sha1: A, cause: 'server' });
  await page.api.last(history(A)).answer(listOf([{ ...CLEAN, malware_status: 'malicious' }, CLEAN]));
  expect(page.state.engines.history.data.rows).toMatchObject([
    { malwareStatus: 'malicious' },
    { malwareStatus: 'clean' },
  ]);
});

test("another file shows nothing of the first one's history, and a failure is told", async () => {
  const page = await open();
  await page.api.last(history(A)).answer(listOf([CLEAN]));
  await page.publish({ type: 'fileChanged', sha1: A, cause: 'server' });
  await page.go(`/files/${B}/detections`);
  expect(page.api.last(history(A)).isAborted).toBe(true);
  expect(page.state.engines.history).toEqual({ status: 'loading' });

  await page.api.last(history(B)).dropConnection();
  expect(page.state.engines.history.status).toBe('failed');
  expect(page.said).toEqual([`error: ${NO_CONNECTION}`]);
});
