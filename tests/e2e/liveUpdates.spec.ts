import { writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { button, expect, expectAfterPolling, heading, link, samples, test, toast } from './support';

const STREAM = '**/dashboard/events/';

async function openListening(page: Page, path: string) {
  const connected = page.waitForResponse(STREAM);
  await page.goto(path);
  await connected;
}

test("a second browser on the file's page sees a rescan's new verdict without a reload", async ({
  page,
  account,
  accounts,
  browser,
  product,
}, testInfo) => {
  const file = await account.submit(samples.sampleOf('sleeper.txt', 'a sleeper that no rule knows yet'));
  const { session } = await accounts.add('viewer');
  const localStorage = [{ name: 'authToken', value: session }];
  const second = await browser.newContext({
    storageState: { cookies: [], origins: [{ origin: product.url, localStorage }] },
  });
  const watching = await second.newPage();
  await openListening(watching, `/files/${file.sha1}/detections`);
  await expect(watching.getByText('No malware was found')).toBeVisible();
  let loads = 0;
  watching.on('load', () => loads++);

  const pack = testInfo.outputPath('sleeper.yar');
  writeFileSync(pack, 'rule Woken_Sleeper { strings: $a = "a sleeper that" condition: $a }');
  await product.command('rules', 'add', 'sleeper', pack);
  try {
    await page.goto(`/files/${file.sha1}`);
    await button(page, 'Rescan').click();
    await expect(watching.getByText('Woken_Sleeper').first()).toBeVisible();
    await expect(watching.getByText('Malicious', { exact: true }).first()).toBeVisible();
    expect(loads).toBe(0);
  } finally {
    await second.close();
    await product.command('rules', 'remove', 'sleeper');
  }
});

test('a subscription that is met shows a notice, which leads to the file', async ({
  page,
  account,
  accounts,
}) => {
  const file = samples.malicious('awaited.exe');
  await account.ok('POST', '/dashboard/subscribed/hashes/', { hash: file.md5 });
  await openListening(page, '/subscriptions');
  await expect(page.getByText('Arrival Detection')).toBeVisible();

  await (await accounts.add('analyst')).submit(file);
  await expect(page.getByText('Change Detection')).toBeVisible();
  await link(toast(page, 'awaited.exe has arrived, and is malicious.'), 'Open the File').click();
  await expect(heading(page, 'awaited.exe')).toBeVisible();
});

test('with the stream down, a rescan still ends by polling', async ({ page, account, problems }) => {
  problems.allow(/dashboard\/events/);
  const file = await account.submit(samples.clean('polled.txt'));
  await page.route(STREAM, (route) => route.abort());
  await page.clock.install();
  await page.goto(`/files/${file.sha1}`);
  await button(page, 'Rescan').click();
  await expectAfterPolling(toast(page, 'Rescan was completed successfully.'));
});
