import {
  accountFormOpened,
  accountSubmitted,
  accountToggled,
  auditFiltered,
  deletionConfirmed,
  deletionOpened,
} from '../../../src/web/features/admin/slice';
import { ACCOUNT, openDashboard } from '../support/dashboard';
import { A, listOf, NO_CONNECTION } from '../support/wire';

const list = (tab) => `GET /dashboard/admin/${tab}/`;
const INVITE = 'POST /dashboard/admin/accounts/';
const BEN = { id: 2, email: 'ben@example.org', role: 'analyst' };

const open = (path, { role = 'admin', mail = true } = {}) =>
  openDashboard(path, {
    config: { features: ['admin'], signIn: { mail } },
    answers: {
      'GET /dashboard/settings/': { ...ACCOUNT, role },
      [`GET /dashboard/files/details/${A}/`]: { sha1: A },
    },
  });

test('an analyst at the page asks for no list', async () => {
  expect((await open('/admin/accounts', { role: 'analyst' })).api.all(list('accounts'))).toEqual([]);
});

test('changing the tab aborts the list that was on its way', async () => {
  const page = await open('/admin/accounts');
  await page.go('/admin/reports');
  expect(page.api.last(list('accounts')).isAborted).toBe(true);
  expect(page.state.admin.lists).toEqual({ reports: { status: 'loading' } });
  expect(page.said).toEqual([]);
});

test('the audit filters go into the address, and the newest search wins', async () => {
  const page = await open('/admin/audit');
  await page.dispatch(auditFiltered({ actor: ' ben ', action: '' }));
  expect(page.url).toBe('/admin/audit?actor=ben');
  const stillOpen = page.api.all(list('audit')).filter(({ isOpen }) => isOpen);
  expect(stillOpen.map(({ query }) => query)).toEqual(['?actor=ben&limit=20&offset=0']);
});

describe('the queue', () => {
  test('is asked every five seconds until the tab is left', async () => {
    const page = await open('/admin/queue');
    await page.api.last(list('queue')).answer(listOf([]));
    await page.wait(5000);
    await page.api.last(list('queue')).answer(listOf([]));
    await page.go('/settings');
    await page.wait(60_000);
    expect(page.api.all(list('queue'))).toHaveLength(2);
  });

  test('is not asked again after a failure', async () => {
    const page = await open('/admin/queue');
    await page.api.last(list('queue')).dropConnection();
    await page.wait(60_000);
    expect(page.api.all(list('queue'))).toHaveLength(1);
    expect(page.said).toEqual([`error: ${NO_CONNECTION}`]);
  });
});

describe('an invitation', () => {
  async function invite(options?) {
    const page = await open('/admin/accounts', options);
    const submitted = accountSubmitted({ email: BEN.email, role: 'analyst' });
    await page.dispatch(accountFormOpened(null), submitted, submitted);
    return page;
  }

  test('is sent once, and without mail ends in a link to pass on', async () => {
    const page = await invite({ mail: false });
    expect(page.api.all(INVITE)).toHaveLength(1);
    await page.api.last(INVITE).answer(BEN);
    await page.api.last('POST /dashboard/admin/accounts/2/link/').answer({ link: 'https://assay.test/in' });
    expect(page.state.admin.dialog).toEqual({
      kind: 'link',
      email: BEN.email,
      link: 'https://assay.test/in',
    });
  });

  test('shows a refusal at its field, and not as a toast', async () => {
    const page = await invite();
    await page.api.last(INVITE).answer({ detail: 'Refused.', fields: { email: 'It has an account.' } }, 400);
    expect(page.state.admin.dialog).toMatchObject({
      isSaving: false,
      fieldErrors: { email: 'It has an account.' },
    });
    expect(page.said).toEqual([]);
  });

  test('keeps its form open when the connection drops', async () => {
    const page = await invite();
    await page.api.last(INVITE).dropConnection();
    expect(page.state.admin.dialog).toMatchObject({ kind: 'account', isSaving: false });
    expect(page.said).toEqual([`error: ${NO_CONNECTION}`]);
  });

  test('is aborted by signing out', async () => {
    const page = await invite();
    await page.go('/signout');
    await page.wait(400);
    expect(page.api.last(INVITE).isAborted).toBe(true);
    expect(page.state.admin).toEqual({ lists: {}, dialog: { kind: 'closed' } });
  });
});

test('disabling an account works after a failure, and reloads the list', async () => {
  const page = await open('/admin/accounts');
  const change = () => page.api.last('PATCH /dashboard/admin/accounts/2/');
  await page.dispatch(accountToggled(BEN));
  await change().dropConnection();
  await page.dispatch(accountToggled(BEN));
  expect(change().body).toEqual({ is_disabled: true });
  await change().answer();
  expect(page.said).toEqual([`error: ${NO_CONNECTION}`, `success: ${BEN.email} is disabled and signed out.`]);
  expect(page.api.all(list('accounts'))).toHaveLength(2);
});

test('a deletion names the file by SHA-256, and the page reloads only when it has worked', async () => {
  const page = await open(`/files/${A}/details`);
  const sha256 = 'f'.repeat(64);
  const loads = () => page.api.all(`GET /dashboard/files/details/${A}/`).length;
  await page.dispatch(deletionOpened(), deletionConfirmed({ sha1: A, sha256, what: 'file' }));
  await page.api.last(`DELETE /dashboard/admin/files/${sha256}/`).dropConnection();
  expect([loads(), page.state.admin.dialog.kind]).toEqual([1, 'closed']);

  await page.dispatch(deletionOpened(), deletionConfirmed({ sha1: A, sha256, what: 'bytes' }));
  await page.api.last(`DELETE /dashboard/admin/files/${sha256}/bytes/`).answer();
  expect(loads()).toBe(2);
});
