import {
  keyRenewalRequested,
  questionConfirmed,
  uploadDeletionRequested,
  withholdingChosen,
} from '../../../src/web/features/account/slice';
import { selectAccount } from '../../../src/web/features/auth';
import { ACCOUNT, openDashboard } from '../support/dashboard';
import { A, listOf, NO_CONNECTION, row } from '../support/wire';

const RENEW = 'POST /dashboard/settings/key/';
const SETTINGS = 'GET /dashboard/settings/';
const UPLOADS = 'GET /dashboard/uploads/';
const deletion = (job) => `DELETE /dashboard/uploads/${job}/`;
const askToDelete = (jobUuid) => uploadDeletionRequested({ jobUuid, name: 'a.exe' });

const open = (path, answers = {}) =>
  openDashboard(path, { config: { features: ['account'] }, answers: { [UPLOADS]: listOf([]), ...answers } });

describe('renewing the key', () => {
  async function asked() {
    const page = await open('/settings', { [SETTINGS]: undefined });
    await page.api.last(SETTINGS).answer(ACCOUNT);
    await page.dispatch(keyRenewalRequested());
    return page;
  }

  test('waits for a yes, and then shows the new key', async () => {
    const page = await asked();
    expect(page.api.all(RENEW)).toEqual([]);

    await page.dispatch(questionConfirmed());
    await page.api.last(RENEW).answer();
    await page.api.last(SETTINGS).answer({ ...ACCOUNT, api_key: 'new' });
    expect(selectAccount(page.state).apiKey).toBe('new');
    expect(page.state.account.about).toBe('nothing');
  });

  test('keeps the old key when it fails, and can be tried again', async () => {
    const page = await asked();
    await page.dispatch(questionConfirmed());
    await page.api.last(RENEW).dropConnection();
    expect(page.said).toEqual([`error: ${NO_CONNECTION}`]);
    expect(selectAccount(page.state).apiKey).toBe(ACCOUNT.api_key);

    await page.dispatch(keyRenewalRequested(), questionConfirmed());
    expect(page.api.last(RENEW).isOpen).toBe(true);
  });

  test('is aborted by signing out', async () => {
    const page = await asked();
    await page.dispatch(questionConfirmed());
    await page.go('/signout');
    await page.wait(400);
    expect(page.api.last(RENEW).isAborted).toBe(true);
    expect(page.said.join()).not.toContain('renewed');
    expect(page.state.account.about).toBe('nothing');
  });
});

describe('deleting an upload', () => {
  test('is forgotten when the user leaves without a yes', async () => {
    const page = await open('/uploads');
    await page.dispatch(askToDelete('j1'));
    await page.go('/settings');
    await page.dispatch(questionConfirmed());
    expect(page.api.all(deletion('j1'))).toEqual([]);
  });

  test('reloads the list, and leaves a later question open', async () => {
    const page = await open('/uploads');
    await page.dispatch(askToDelete('j1'), questionConfirmed(), askToDelete('j2'));
    await page.api.last(deletion('j1')).answer();
    expect(page.said).toEqual(['success: Your upload was deleted.']);
    expect(page.api.all(UPLOADS)).toHaveLength(2);
    expect(page.state.account).toMatchObject({ jobUuid: 'j2' });
  });

  test('claims no success when it fails', async () => {
    const page = await open('/uploads');
    await page.dispatch(askToDelete('j1'), questionConfirmed());
    await page.api.last(deletion('j1')).dropConnection();
    expect(page.said).toEqual([`error: ${NO_CONNECTION}`]);
    expect(page.api.all(UPLOADS)).toHaveLength(1);
    expect(page.state.account.about).toBe('nothing');
  });
});

test.each([
  [true, false, 'The file is withheld from download.'],
  [true, true, 'another upload still shares the same file'],
  [false, true, 'no longer withheld'],
])('withholding %s of a file that is then downloadable %s says "%s"', async (isWithheld, isShared, words) => {
  const page = await open('/uploads');
  await page.dispatch(withholdingChosen({ jobUuid: 'j1', isWithheld }));
  const call = page.api.last('PATCH /dashboard/uploads/j1/');
  expect(call.body).toEqual({ is_withheld: isWithheld });
  await call.answer({ file: row(A, { is_downloadable: isShared }) });
  expect(page.said).toEqual([expect.stringContaining(words)]);
});
