import {
  selectClearAllStep,
  selectHashDraft,
  selectIsChangePending,
  selectSubscriptions,
  selectSubscriptionTo,
} from '../../../src/web/features/subscriptions';
import {
  clearAllConfirmed,
  clearAllDismissed,
  clearAllRequested,
  hashEdited,
  subscribeRequested,
  unsubscribeRequested,
} from '../../../src/web/features/subscriptions/slice';
import { openDashboard } from '../support/dashboard';
import { A, B, C, listOf } from '../support/wire';

const PATH = '/dashboard/subscribed/hashes/';
const [LIST, CREATE, DELETE] = ['GET', 'POST', 'DELETE'].map((method) => `${method} ${PATH}`);
const list = (...hashes: string[]) => listOf(hashes.map((hash) => ({ hash })));
const listed = (app) => selectSubscriptions(app.state).data.map(({ hash }) => hash);

async function subscribedTo(...hashes: string[]) {
  const app = await openDashboard('/subscriptions');
  await app.api.last(LIST).answer(list(...hashes));
  return app;
}

test("a file's page loads the list, which tells which way its button goes", async () => {
  const app = await openDashboard(`/files/${A}`);
  expect([selectSubscriptions(app.state).status, app.api.last(LIST).query]).toEqual([
    'loading',
    '?limit=9999&offset=0',
  ]);
  await app.api.last(LIST).answer(
    listOf([
      { hash: A.toUpperCase(), subscription_type: 'change' },
      { hash: B, subscription_type: 'other' },
    ]),
  );
  const typeOf = (hash) => selectSubscriptionTo(app.state, [null, hash])?.subscriptionType;
  expect([A, B, C].map(typeOf)).toEqual(['change', 'arrival', undefined]);
});

test('subscribing cleans a pasted hash, sends it once, and is pending until the list is refetched', async () => {
  const app = await subscribedTo();
  const pasted = ` "${A.toUpperCase()}\u200b" `;
  await app.dispatch(hashEdited(pasted), subscribeRequested(pasted), subscribeRequested(pasted));
  expect(app.api.all(CREATE).map((call) => call.body)).toEqual([{ hash: A }]);
  await app.api.last(CREATE).answer();
  expect([app.said, selectHashDraft(app.state)]).toEqual([
    ['success: Subscription was created successfully'],
    '',
  ]);
  expect(selectIsChangePending(app.state, A)).toBe(true);
  await app.api.last(LIST).answer(list(A));
  expect([listed(app), selectIsChangePending(app.state, A)]).toEqual([[A], false]);
});

test('a blank hash is ignored in silence', async () => {
  const app = await subscribedTo();
  await app.dispatch(subscribeRequested('  '));
  expect([app.api.all(CREATE), app.said]).toEqual([[], []]);
});

test.each([
  [{ detail: 'Bad request', hash: ['Not a hash.', 'Other'] }, 'Not a hash.'],
  ['Quota reached', 'Quota reached'],
])('the server judges the format; its refusal %j is shown, and the text stays', async (body, message) => {
  const app = await subscribedTo();
  await app.dispatch(hashEdited('xyz'), subscribeRequested('xyz'));
  await app.api.last(CREATE).answer(body, 400);
  expect([app.said, selectHashDraft(app.state), selectIsChangePending(app.state, 'xyz')]).toEqual([
    [`error: ${message}`],
    'xyz',
    false,
  ]);
});

test.each([
  [204, '', 'success: Subscription was deleted successfully', 2],
  [500, 'Down', 'error: Down', 1],
])('unsubscribing, answered with %i', async (status, body, message, listCount) => {
  const app = await subscribedTo(A);
  await app.dispatch(unsubscribeRequested(A));
  await app.api.last(DELETE + A).answer(body, status);
  expect([app.said, app.api.all(LIST).length]).toEqual([[message], listCount]);
});

test('of two refetches that answer out of order, the newer counts', async () => {
  const app = await subscribedTo();
  await app.dispatch(subscribeRequested(A), subscribeRequested(B));
  for (const call of app.api.all(CREATE)) await call.answer();
  const [, older, newer] = app.api.all(LIST);
  await newer.answer(list(A, B));
  await older.answer(list(A));
  expect([listed(app), app.state.subscriptions.pendingHashes]).toEqual([[A, B], []]);
  expect(app.said).not.toContainEqual(expect.stringMatching(/^error/));
});

test('the list reloads when a file arrives under its MD5', async () => {
  const md5 = 'f'.repeat(32);
  const app = await subscribedTo(md5);
  await app.publish({ type: 'fileChanged', sha1: A, aliases: [md5], cause: 'server' });
  expect(app.api.all(LIST)).toHaveLength(2);
});

describe('Clear All', () => {
  const CLEARED = 'success: All subscriptions were deleted successfully';
  async function clearing() {
    const app = await subscribedTo(A, B);
    await app.dispatch(clearAllRequested(), clearAllConfirmed());
    return app;
  }

  test('does nothing after Nevermind', async () => {
    const app = await subscribedTo(A);
    await app.dispatch(clearAllRequested(), clearAllDismissed(), clearAllConfirmed());
    expect(app.api.all(DELETE)).toEqual([]);
  });

  test.each([
    [200, CLEARED],
    [500, 'error: Down'],
  ])('answered with %i, works until the list is refetched', async (status, message) => {
    const app = await clearing();
    expect(app.api.last(DELETE).body).toEqual({ hashes: [A, B] });
    await app.api.last(DELETE).answer('Down', status);
    expect([app.said, selectClearAllStep(app.state)]).toEqual([[message], 'working']);
    await app.api.last(LIST).answer(list());
    expect([listed(app), selectClearAllStep(app.state)]).toEqual([[], 'closed']);
  });

  test.each([404, 405])('deletes them one by one after a %i', async (status) => {
    const app = await clearing();
    await app.api.last(DELETE).answer('', status);
    await app.api.last(DELETE + A).answer();
    await app.api.last(DELETE + B).answer();
    expect(app.said).toEqual([CLEARED]);
  });
});
