import { fileChosen, fileUploadConfirmed, uploadDismissed } from '../../../src/web/features/uploads/slice';
import { openDashboard } from '../support/dashboard';
import { settle } from '../support/fakeApi';
import { hashWorkers } from '../support/hashWorker';
import { A, NO_CONNECTION, row } from '../support/wire';

const LOOKUP = 'POST /dashboard/lookup/';
const SEND = 'POST /dashboard/uploads/file/';
const sha256 = 'e'.repeat(64);
const choose = (name = 'bill.exe') => fileChosen(new File(['x'], name));
const confirm = fileUploadConfirmed({ notificationEmail: '', isPrivate: false });

async function chosen(features = ['lookup']) {
  hashWorkers.length = 0;
  const app = await openDashboard('/uploads', { config: { features } });
  await app.dispatch(choose());
  return { app, worker: hashWorkers[0] };
}

test('the file is hashed and looked up, and none of it is sent', async () => {
  const { app, worker } = await chosen();
  await worker.say({ percent: 40 });
  expect(app.state.precheck).toEqual({ step: 'checking', percent: 40 });
  await worker.say({ sha256 });
  expect(app.api.last(LOOKUP).body).toEqual({ text: sha256 });
  await app.api.last(LOOKUP).answer({ results: [{ hash: sha256, file: row(A), lists: [] }] });
  expect(app.state.precheck).toMatchObject({ step: 'answered', answer: { file: { hash: A } } });
  expect([worker.isStopped, app.api.all(SEND)]).toEqual([true, []]);
});

test('without the feature, nothing is hashed', async () => {
  expect((await chosen([])).worker).toBeUndefined();
});

test.each([
  ['Cancel', (app) => app.dispatch(uploadDismissed())],
  ['Upload', (app) => app.dispatch(confirm)],
  ['a sign-out', (app) => app.go('/signout')],
])('%s stops the hashing', async (_, interrupt) => {
  const { app, worker } = await chosen();
  await interrupt(app);
  await app.wait(1000);
  await worker.say({ sha256 });
  expect([worker.isStopped, app.api.all(LOOKUP)]).toEqual([true, []]);
});

test("another file aborts the question, so that it cannot get the first one's verdict", async () => {
  const { app, worker } = await chosen();
  await worker.say({ sha256 });
  await app.dispatch(choose('other.exe'));
  expect(app.api.last(LOOKUP).isAborted).toBe(true);
  expect([hashWorkers[1].file.name, app.state.precheck]).toEqual([
    'other.exe',
    { step: 'checking', percent: 0 },
  ]);
});

test.each([
  ['Unreadable.', ({ worker }) => worker.say({ error: 'Unreadable.' })],
  ['The script that hashes files did not load.', ({ worker }) => worker.onerror()],
  [
    NO_CONNECTION,
    ({ app, worker }) => worker.say({ sha256 }).then(() => app.api.last(LOOKUP).dropConnection()),
  ],
])('"%s" shows in place, and the upload still works', async (message, fail) => {
  const { app, worker } = await chosen();
  await fail({ app, worker });
  await settle();
  expect([app.state.precheck, app.said, worker.isStopped]).toEqual([{ step: 'failed', message }, [], true]);
  await app.dispatch(confirm);
  expect(app.api.last(SEND).isOpen).toBe(true);
});
