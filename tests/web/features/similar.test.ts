import { similarPageSelected } from '../../../src/web/features/similar/slice';
import { openDashboard } from '../support/dashboard';
import { A, B, C, listOf, NO_CONNECTION, row } from '../support/wire';

const similarTo = (hash) => `GET /dashboard/files/${hash}/similar/`;

const open = (tab = 'details', features = ['similar']) =>
  openDashboard(`/files/${A}/${tab}`, {
    config: { features },
    answers: Object.fromEntries([A, B].map((sha1) => [`GET /dashboard/files/details/${sha1}/`, { sha1 }])),
  });

test.each([
  ['notes', ['similar']],
  ['details', []],
])('the %s tab with the features %j asks nothing', async (tab, features) => {
  expect((await open(tab, features)).api.all(similarTo(A))).toEqual([]);
});

test('the list is paged, and a change of a listed file loads the open page again', async () => {
  const app = await open();
  await app.dispatch(similarPageSelected(2));
  await app.api.last(similarTo(A)).answer(listOf([row(C, { tlsh_distance: 0, same_imphash: true })], 11));
  expect(app.state.similar.files.data.rows).toMatchObject([
    { hash: C, tlshDistance: 0, ssdeepScore: null, sameImphash: true },
  ]);
  for (const sha1 of [B, C]) await app.publish({ type: 'fileChanged', sha1, cause: 'server' });
  expect(app.api.all(similarTo(A)).map(({ query, isAborted }) => [query, isAborted])).toEqual([
    ['?limit=10&offset=0', true],
    ['?limit=10&offset=10', false],
    ['?limit=10&offset=10', false],
  ]);
});

test('going to another file aborts the call, and shows nothing of the first', async () => {
  const app = await open();
  await app.api.last(similarTo(A)).answer(listOf([row(C)], 11));
  await app.dispatch(similarPageSelected(2));
  await app.go(`/files/${B}/details`);
  expect(app.api.last(similarTo(A)).isAborted).toBe(true);
  expect(app.api.last(similarTo(B)).query).toBe('?limit=10&offset=0');
  expect(app.state.similar.files).toEqual({ status: 'loading' });
});

test('a failure is not an empty list, and leaves the file on the screen', async () => {
  const app = await open();
  await app.api.last(similarTo(A)).dropConnection();
  expect(app.state.similar.files).toEqual({ status: 'failed', message: NO_CONNECTION });
  expect(app.state.file.details.status).toBe('loaded');
});
