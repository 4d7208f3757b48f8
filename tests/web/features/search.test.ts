import { pageSelected } from '../../../src/web/core';
import {
  selectIgnoredTerms,
  selectQueryDraft,
  selectRecentSearches,
  selectSearchResults,
  selectSoleHash,
} from '../../../src/web/features/search';
import { queryEdited, searchSubmitted } from '../../../src/web/features/search/slice';
import { openDashboard } from '../support/dashboard';
import { A, B, C, listOf, row } from '../support/wire';

const SEARCH = 'GET /dashboard/search/';
const RECENT = 'GET /dashboard/search/history/';
const shown = (app) => selectSearchResults(app.state).data?.rows.map(({ hash }) => hash);

test('an empty query makes no search, and lists the recent ones', async () => {
  const app = await openDashboard('/search');
  expect(app.api.last(RECENT).query).toBe('?limit=20&offset=0');
  await app.api.last(RECENT).answer(listOf([{ file: row(A) }]));
  expect(selectRecentSearches(app.state).data.rows).toMatchObject([{ hash: A, filename: 'a.exe' }]);
  await app.dispatch(searchSubmitted('   '));
  expect([app.url, app.api.all(SEARCH)]).toEqual(['/search', []]);
});

test('a query goes into the URL, and from there to the API with unindexed lists', async () => {
  const app = await openDashboard('/search');
  await app.dispatch(searchSubmitted(' detections:+5 tag:a,b family:c '));
  expect(app.url).toBe('/search?q=detections%3A%2B5+tag%3Aa%2Cb+family%3Ac');
  expect(app.api.last(SEARCH).query).toBe('?limit=20&offset=0&detections__gte=5&tag=a&tag=b&tag=family:c');
  await app.api.last(SEARCH).answer(listOf([row(A)], 57));
  expect(selectSearchResults(app.state).data).toMatchObject({ rows: [{ hash: A }], totalCount: 57 });
});

test('a link typed by hand keeps the plus of detections:+5', async () => {
  const app = await openDashboard('/search?q=detections:+5&page=3');
  expect(selectQueryDraft(app.state)).toBe('detections:+5');
  expect(app.api.last(SEARCH).query).toBe('?limit=20&offset=40&detections__gte=5');
});

test.each([
  ['nonsense', 'You entered an invalid query'],
  ['100%', 'You entered an invalid query'],
  [
    Array.from({ length: 300 }, (_, index) => `${index}`.padStart(64, '0')).join('\n'),
    'A search takes at most 100 hashes, and this one has 300.',
  ],
])('query %# is refused without a request', async (query, message) => {
  const app = await openDashboard('/search');
  await app.dispatch(searchSubmitted(query));
  expect(selectSearchResults(app.state)).toEqual({ status: 'invalid', message });
  expect(selectQueryDraft(app.state)).toBe(query);
  expect(app.url.length).toBeLessThan(100);
  expect(app.api.all(SEARCH)).toEqual([]);
});

test('an ignored modifier is named, and only a lone hash offers an alert', async () => {
  const app = await openDashboard('/search?q=tag:pdf detections:many');
  expect(selectIgnoredTerms(app.state)).toMatchObject([{ text: 'detections:many' }]);
  expect(selectSoleHash(app.state)).toBeNull();
  await app.dispatch(searchSubmitted(A.toUpperCase()));
  expect(selectSoleHash(app.state)).toBe(A);
});

test("a new search aborts the last one's HTTP call, whose late answer changes nothing", async () => {
  const app = await openDashboard(`/search?q=${A}`);
  await app.dispatch(searchSubmitted(B));
  const [first, second] = app.api.all(SEARCH);
  expect([first.isAborted, second.isAborted]).toEqual([true, false]);
  await second.answer(listOf([row(B)]));
  await first.answer(listOf([row(A)]));
  expect([shown(app), app.said]).toEqual([[B], []]);
});

test('a failed search clears the results, and the same query can be tried again', async () => {
  const app = await openDashboard(`/search?q=${A}`);
  await app.api.last(SEARCH).answer(listOf([row(A)]));
  await app.dispatch(searchSubmitted(B));
  await app.api.last(SEARCH).answer({ detail: 'Index down' }, 500);
  expect(selectSearchResults(app.state)).toEqual({ status: 'failed', message: 'Index down' });
  expect(app.said).toEqual(['error: Index down']);

  await app.dispatch(searchSubmitted(B));
  await app.api.last(SEARCH).answer(listOf([row(B)]));
  expect([shown(app), app.history.length]).toEqual([[B], 2]);
});

describe('typing', () => {
  test('searches 500 ms after the last key, keeps the text as typed, and leaves one history entry', async () => {
    const app = await openDashboard('/search');
    await app.dispatch(queryEdited('tag:p'));
    await app.wait(499);
    await app.dispatch(queryEdited('tag:pdf '));
    await app.wait(499);
    expect(app.api.all(SEARCH)).toEqual([]);
    await app.wait(1);
    expect(app.api.last(SEARCH).query).toContain('tag=pdf');
    expect(selectQueryDraft(app.state)).toBe('tag:pdf ');

    await app.dispatch(queryEdited('tag:pdf,macro'));
    await app.wait(500);
    expect([app.api.all(SEARCH).length, app.history.length]).toEqual([2, 2]);
  });

  test.each(['detec', 'tag:pdf detections:', 'hash:44d886'])(
    'half a query, as in %s, waits for Enter',
    async (text) => {
      const app = await openDashboard('/search');
      await app.dispatch(queryEdited(text));
      await app.wait(500);
      expect(app.url).toBe('/search');
    },
  );

  test('clearing the box resets the results and takes q out of the URL', async () => {
    const app = await openDashboard(`/search?q=${A}&page=1`);
    await app.api.last(SEARCH).answer(listOf([row(A)]));
    await app.dispatch(queryEdited(''));
    await app.wait(500);
    expect([app.url, selectSearchResults(app.state)]).toEqual(['/search', { status: 'recent' }]);
  });

  test('does not pull the user back from another screen', async () => {
    const app = await openDashboard('/search');
    await app.dispatch(queryEdited(A));
    await app.go('/settings');
    await app.wait(500);
    expect(app.url).toBe('/settings');
  });
});

test('the page is in the URL beside q, and a page past the end leads to the last', async () => {
  const app = await openDashboard('/search?q=tag:pdf');
  await app.dispatch(pageSelected(9));
  expect(app.url).toBe('/search?q=tag:pdf&page=9');
  await app.api.last(SEARCH).answer(listOf([], 41));
  expect([app.url, app.api.last(SEARCH).query]).toEqual([
    '/search?q=tag:pdf&page=3',
    '?limit=20&offset=40&tag=pdf',
  ]);
  expect(selectSearchResults(app.state).status).toBe('loading');
});

test('the results reload, without a flicker, only when a file among them changes', async () => {
  const app = await openDashboard('/search?q=tag:pdf');
  await app.api.last(SEARCH).answer(listOf([row(A)]));
  await app.publish({ type: 'fileChanged', sha1: C, cause: 'server' });
  expect(app.api.all(SEARCH)).toHaveLength(1);
  await app.publish({ type: 'fileChanged', sha1: A, cause: 'server' });
  expect([app.api.all(SEARCH).length, shown(app)]).toEqual([2, [A]]);
});
