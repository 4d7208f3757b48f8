import { selectDownloadFlow } from '../../../src/web/features/downloads';
import {
  downloadConfirmed,
  downloadDismissed,
  downloadRequested,
  passwordSubmitted,
} from '../../../src/web/features/downloads/slice';
import { openDashboard, TOKEN } from '../support/dashboard';
import { A, B, NO_CONNECTION } from '../support/wire';

const CREATE = 'POST /dashboard/downloads/';
const POLL = 'GET /dashboard/downloads/one/';
const LINK = 'GET /one.zip';
const NOT_CREATED =
  'error: There was a problem creating the archive. Please try again later or contact our support.';
const flow = (app) => selectDownloadFlow(app.state);

const STEPS = {
  form: (app, { name }) => app.dispatch(downloadRequested({ hashes: [A, B], name })),
  creating: (app, { password = 'infected' }) => app.dispatch(passwordSubmitted({ password })),
  polling: (app) => app.api.last(CREATE).answer({ job_uuid: 'one' }),
  waiting: (app) => app.api.last(POLL).answer({ link: null }),
  async ready(app, { link = 'https://files.test/one.zip' }) {
    await app.wait(5000);
    await app.api.last(POLL).answer({ link });
  },
  downloading: (app) => app.dispatch(downloadConfirmed()),
};

async function reach(step: string, options = {}) {
  const app = await openDashboard('/settings');
  for (const [name, take] of Object.entries(STEPS)) {
    await take(app, options);
    if (name === step) break;
  }
  return app;
}

test.each([
  ['form', 'askingPassword'],
  ['creating', 'preparing'],
  ['waiting', 'preparing'],
  ['ready', 'ready'],
])('at %s the modal shows %s, and nothing is fetched yet', async (step, shown) => {
  const app = await reach(step);
  expect([flow(app).step, app.api.all(LINK)]).toEqual([shown, []]);
});

test.each([
  ['infected', { files: [A, B], secret_password: 'infected' }],
  ['', { files: [A, B] }],
])('the password %j is sent as %j', async (password, body) => {
  expect((await reach('creating', { password })).api.last(CREATE).body).toEqual(body);
});

test('the job is polled every 5 s until it has a link', async () => {
  const app = await reach('waiting');
  await app.wait(4999);
  expect(app.api.all(POLL)).toHaveLength(1);
  await app.wait(1);
  await app.api.last(POLL).answer({ link: '/one.zip' });
  await app.wait(60_000);
  expect(app.api.all(POLL)).toHaveLength(2);
});

test.each([
  ['bill.exe', 'bill.exe.zip'],
  [undefined, 'one.zip'],
])('an archive named %s shows its progress and is saved as %s', async (name, saved) => {
  const app = await reach('downloading', { name });
  await app.api.last(LINK).progress(1, 3);
  expect(flow(app)).toMatchObject({ step: 'downloading', percent: 33 });
  const zip = new Blob(['PK']);
  await app.api.last(LINK).answer(zip);
  expect(app.browser.saveFile).toHaveBeenCalledWith(zip, saved);
  expect([flow(app).step, app.said]).toEqual([
    'closed',
    ['success: Your file archive was downloaded successfully.'],
  ]);
});

test.each([
  ['https://files.test/one.zip', undefined],
  ['//files.test/one.zip', undefined],
  ['/one.zip', `Token ${TOKEN}`],
])('the link %s gets the authorization %s', async (link, authorization) => {
  expect((await reach('downloading', { link })).api.last(LINK).header('Authorization')).toBe(authorization);
});

test.each([
  ['creating', CREATE, { detail: 'Down' }, 500, NOT_CREATED],
  [
    'creating',
    CREATE,
    { detail: 'Viewers cannot download.' },
    403,
    `${NOT_CREATED} (Viewers cannot download.)`,
  ],
  ['creating', CREATE, { detail: 'Slow down' }, 429, 'error: Slow down'],
  ['polling', POLL, { detail: 'Down' }, 500, NOT_CREATED],
  ['polling', POLL, { processing_status: 'error' }, 200, NOT_CREATED],
  ['downloading', LINK, undefined, undefined, `error: ${NO_CONNECTION}`],
])(
  'a failure while %s (%s, %j) closes the modal, stops, and shows one toast',
  async (step, route, body, status, message) => {
    const app = await reach(step);
    const callCount = app.api.calls.length;
    await (status ? app.api.last(route).answer(body, status) : app.api.last(route).dropConnection());
    await app.wait(60_000);
    expect([flow(app).step, app.said, app.api.calls.length]).toEqual(['closed', [message], callCount]);
  },
);

describe.each([
  ['closing the modal', (app) => app.dispatch(downloadDismissed())],
  ['signing out', (app) => app.go('/logout')],
])('%s', (_, interrupt) => {
  test.each(Object.keys(STEPS))('at %s ends all work', async (step) => {
    const app = await reach(step);
    const callCount = app.api.calls.length;
    await interrupt(app);
    await app.dispatch(downloadConfirmed());
    await app.wait(60_000);
    expect([flow(app).step, app.api.calls.length, app.api.calls.filter((call) => call.isOpen)]).toEqual([
      'closed',
      callCount,
      [],
    ]);
    expect(app.said).not.toContainEqual(expect.stringMatching(/^(error|success)/));
  });
});

test.each([
  [0, 'closed'],
  [25, 'askingPassword'],
  [26, 'closed'],
])('asking for %i files leaves the flow %s', async (count, step) => {
  const app = await openDashboard('/settings');
  await app.dispatch(downloadRequested({ hashes: Array(count).fill(A) }));
  expect(flow(app).step).toBe(step);
});
