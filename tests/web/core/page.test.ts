import { copyRequested, noticeRaised, selectIsCopied, themeToggled } from '../../../src/web/core';
import { openDashboard } from '../support/dashboard';
import { setTabHidden } from '../support/tab';
import { A } from '../support/wire';

test.each([
  [{ kind: 'success' }, { type: 'success', autoClose: 6000 }],
  [
    { kind: 'neutral', durationMs: 30_000 },
    { type: 'default', autoClose: 30_000 },
  ],
  [{ kind: 'error' }, { type: 'error', title: 'Error', autoClose: false }],
])('the notice %j replaces the toast before it with %j', async (notice, toast) => {
  const { dispatch, browser } = await openDashboard('/settings');
  await dispatch(noticeRaised({ ...notice, message: 'Said' }));
  expect(browser.dismissToasts).toHaveBeenCalledTimes(1);
  expect(browser.showToast.mock.calls).toEqual([[{ ...toast, message: 'Said' }]]);
});

test('a notice can leave the one before it standing', async () => {
  const { dispatch, browser } = await openDashboard('/settings');
  await dispatch(noticeRaised({ kind: 'neutral', message: 'Said', keepsPrevious: true }));
  expect(browser.showToast).toHaveBeenCalled();
  expect(browser.dismissToasts).not.toHaveBeenCalled();
});

test("'Copied' shows for 2.5 s, on the control that was used last", async () => {
  const app = await openDashboard('/settings');
  const copied = () => ['first', 'second'].filter((id) => selectIsCopied(app.state, id));
  await app.dispatch(copyRequested({ id: 'first', text: 'one' }));
  await app.wait(2000);
  await app.dispatch(copyRequested({ id: 'second', text: 'two' }));
  await app.wait(2499);
  expect(copied()).toEqual(['second']);
  await app.wait(1);
  expect(copied()).toEqual([]);
  expect(app.browser.writeClipboard.mock.calls).toEqual([['one'], ['two']]);
});

test('a worker that throws shows one toast, and its watcher lives on', async () => {
  const app = await openDashboard('/settings');
  app.browser.writeClipboard.mockRejectedValueOnce(new Error('Not allowed'));
  await app.dispatch(copyRequested({ id: 'key', text: 'one' }));
  expect([app.said, selectIsCopied(app.state, 'key')]).toEqual([['error: Not allowed'], false]);
  await app.dispatch(copyRequested({ id: 'key', text: 'one' }));
  expect(selectIsCopied(app.state, 'key')).toBe(true);
});

test.each([
  ['light', 'dark'],
  ['dark', 'light'],
])('the toggle on a %s page stores %s and reloads', async (shown, stored) => {
  document.documentElement.dataset.theme = shown;
  const app = await openDashboard('/settings');
  await app.dispatch(themeToggled());
  expect(localStorage.getItem('theme')).toBe(stored);
  expect(app.browser.reloadPage).toHaveBeenCalledTimes(1);
});

test.each([
  ['scan', true, 'Scan Completed'],
  ['scan', false, 'Assay'],
  ['server', true, 'Assay'],
] as const)(
  'after a change by the %s, hidden: %s, the title is %s until seen',
  async (cause, hidden, title) => {
    document.title = 'Assay';
    const app = await openDashboard('/settings');
    await setTabHidden(hidden);
    await app.publish({ type: 'fileChanged', sha1: A, cause });
    expect(document.title).toBe(title);
    await setTabHidden(false);
    expect(document.title).toBe('Assay');
  },
);
