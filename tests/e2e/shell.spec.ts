import { button, card, checkScreen, expect, fact, heading, link, pasted, test, toast } from './support';

test('the side navigation opens on hover, and its toggle stores the theme and reloads', async ({ page }) => {
  const nav = page.getByRole('navigation', { name: 'Main' });
  await page.goto('/nowhere');
  await expect(heading(page, 'Page not found')).toBeVisible();
  await page.mouse.move(600, 600);
  await expect(nav).toHaveCSS('width', '64px');
  await button(nav, 'Sandbox').hover();
  await expect(nav).toHaveCSS('width', '200px');
  await expect(page.getByRole('tooltip')).toHaveText('Not Implemented');
  await checkScreen(page, 'not-found');

  const reloaded = page.waitForEvent('load');
  await button(nav, 'Dark Mode').click();
  await reloaded;
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  expect(await page.evaluate(() => localStorage.getItem('theme'))).toBe('dark');
});

test('settings show the account, and the key only when asked', async ({ page, account }) => {
  await page.goto('/settings');
  await expect(fact(page, 'Email')).toHaveText(account.email);
  await expect(fact(page, 'Subscription Ends On')).toHaveText('--');
  await expect(link(card(page, 'Need Help?'), 'soc@example.org')).toHaveAttribute(
    'href',
    'mailto:soc@example.org',
  );
  await expect(card(page, 'API Key')).not.toContainText(account.token);
  await checkScreen(page, 'settings');

  await button(page, 'Copy').click();
  await expect(button(page, 'Copied')).toBeVisible();
  expect(await pasted(page)).toBe(account.token);
});

test('a toast that has a time limit keeps it when motion is reduced, and a click dismisses it', async ({
  page,
}) => {
  await page.goto('/uploads');
  await page.getByLabel('URL').press('Enter');
  const notice = toast(page, 'URL is required');
  await expect(notice.locator('.Toastify__progress-bar--animated')).toHaveCSS('animation-duration', '6s');
  await notice.click();
  await expect(notice).toBeHidden();
});

test('a failed call, and data that cannot be drawn, show the error panel and leave the rest working', async ({
  page,
  problems,
}) => {
  problems.allow(/status of 500/, /React error #31/);
  await page.route('**/search/history/*', (route) =>
    route.fulfill({ status: 500, json: { detail: 'The database is down.' } }),
  );
  await page.route('**/subscribed/hashes/*', (route) =>
    route.fulfill({ json: { results: [{ hash: 'a'.repeat(32), created: { not: 'a date' } }] } }),
  );
  await page.goto('/search');
  await expect(card(page, 'Recent searches')).toContainText('Something went wrong…The database is down.');
  await checkScreen(page, 'failed');

  await link(page, 'Subscriptions').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Something went wrong…');
  await link(page, 'File Upload').click();
  await expect(button(page, 'Select File')).toBeVisible();
});
