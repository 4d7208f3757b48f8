import {
  button,
  card,
  expect,
  expectAfterPolling,
  heading,
  link,
  rowOf,
  samples,
  tabTo,
  test,
  toast,
} from './support';

test('every screen works by keyboard alone', async ({ page, account }) => {
  const { keyboard } = page;
  const file = samples.malicious('typed.exe');
  await page.goto('/');

  await test.step('upload', async () => {
    await tabTo(link(page, 'File Upload'), 'Enter');
    const chooser = page.waitForEvent('filechooser');
    await tabTo(button(page, 'Select File'), 'Enter');
    await (await chooser).setFiles({ name: file.name, buffer: file.buffer, mimeType: 'text/plain' });
    await tabTo(button(page, 'Upload'), 'Enter');
    await expectAfterPolling(link(page, 'Click to View Details'));
    await tabTo(button(page, 'Dismiss'), 'Enter');
  });

  await test.step('search, with a modifier from the dropdown and a day from the picker', async () => {
    const box = page.getByRole('combobox', { name: 'Search query' });
    await tabTo(link(page, 'Search'), 'Enter');
    await tabTo(box);
    await keyboard.insertText(file.md5);
    await keyboard.press('ArrowDown');
    const dateAfter = page.getByRole('option', { name: /^date_after:/ });
    while ((await dateAfter.getAttribute('aria-selected')) !== 'true') await keyboard.press('ArrowDown');
    await keyboard.press('Enter');
    await expect(page.locator('[aria-current=date]')).toBeFocused();
    await keyboard.press('ArrowUp');
    await keyboard.press('Enter');
    await expect(box).toHaveValue(/ date_after:\d{4}-\d\d-\d\d$/);
    await keyboard.press('Enter');
    await expect(page).toHaveURL(/date_after/);
  });

  await test.step('download', async () => {
    await tabTo(page.getByLabel(`Select ${file.sha1}`), 'Space');
    await tabTo(button(page, 'Download Selected Files'), 'Enter');
    await expect(page.getByLabel('Archive password')).toBeFocused();
    await keyboard.press('Enter');
    await expectAfterPolling(page.getByText('This archive may contain malware'));
    const saved = page.waitForEvent('download');
    await tabTo(button(page.getByRole('dialog'), 'Download'), 'Enter');
    await saved;
    await expect(button(page, 'Download Selected Files')).toBeFocused();
  });

  await test.step('file page', async () => {
    await tabTo(link(page, file.sha1), 'Enter');
    await tabTo(button(page, 'Subscribe'), 'Enter');
    await expect(button(page, 'Unsubscribe')).toBeFocused();
    await tabTo(button(page, 'Report Issue'), 'Enter');
    await expect(page.getByLabel('Message')).toBeFocused();
    await keyboard.press('Escape');
    await expect(button(page, 'Report Issue')).toBeFocused();
    await tabTo(page.getByRole('link', { name: 'Detections' }), 'Enter');
    await expect(card(page, 'Scan results')).toContainText('Canary_Dropper');
    await tabTo(button(page, 'Rescan'), 'Enter');
    await expectAfterPolling(toast(page, 'Rescan was completed successfully.'));
  });

  await test.step('subscriptions', async () => {
    await tabTo(link(page, 'Subscriptions'), 'Enter');
    await tabTo(button(rowOf(page, file.sha1), 'Copy'), 'Enter');
    await expect(rowOf(page, file.sha1)).toContainText('Copied');
    await tabTo(button(page, 'Clear All'), 'Enter');
    await tabTo(button(page, 'Yes, Unsubscribe From Everything'), 'Enter');
    await expect(heading(page, 'No Results')).toBeVisible();
  });

  await test.step('settings and sign-out', async () => {
    await tabTo(link(page, 'Settings'), 'Enter');
    await expect(page.getByRole('main')).toBeFocused();
    await tabTo(button(page, 'Skip to content'), 'Enter');
    await expect(page.getByRole('main')).toBeFocused();
    await tabTo(button(page, 'Reveal'), 'Enter');
    await expect(card(page, 'API Key')).toContainText(account.token);
    await tabTo(link(page, 'Sign Out'), 'Enter');
    await tabTo(page.getByLabel('Email'));
    await keyboard.insertText(account.email);
    await tabTo(button(page, 'Sign In'), 'Enter');
    await expect(toast(page, "We've sent you an email with a sign in link.")).toBeVisible();
  });
});
