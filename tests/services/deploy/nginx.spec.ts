import { MIB } from '../../../src/contract/limits';
import { card, expect, heading, link, samples, uploadThroughPage } from '../../e2e/support';
import { test } from '../../e2e/support/browser';
import { noise } from '../../support/samples/bytes';
import { digest } from '../../support/scanning';
import { startBehindNginx } from './nginx';

test.use({ ignoreHTTPSErrors: true });

let site: Awaited<ReturnType<typeof startBehindNginx>>;
test.afterEach(async ({ page }) => {
  await page.close();
  await site.stop();
});

test('under a sub-path, the static dashboard signs in, uploads and reloads a deep link', async ({
  page,
  request,
}) => {
  site = await startBehindNginx('static', '/intel');
  const requested: string[] = [];
  page.on('request', (sent) => requested.push(sent.url()));
  const signInLink = await site.product.printedLink();
  await page.goto(signInLink);
  await expect(page).toHaveURL(`${site.url}/search`);

  const eicar = samples.eicar();
  await link(page, 'File Upload').click();
  await link(await uploadThroughPage(page, eicar), 'Click to View Details').click();
  await page.getByRole('link', { name: 'Detections' }).click();
  const deepLink = (await page.reload())!;
  await expect(page).toHaveURL(`${site.url}/files/${eicar.sha1}/detections`);
  await expect(card(page, 'Scan results')).toContainText('EICAR_Test_File');

  await page.goto(`${site.url}/no/such/page`);
  await expect(heading(page, 'Page not found')).toBeVisible();

  expect(requested.filter((url) => !url.startsWith(`${site.url}/`))).toEqual([]);
  expect(site.accessLog()).not.toContain(new URL(signInLink).searchParams.get('token'));

  const directives = (policy: string) =>
    policy
      .split(/; ?/)
      .filter((directive) => !directive.startsWith('connect-src'))
      .sort();
  const ownPolicy = (await request.get(site.product.url)).headers()['content-security-policy'];
  expect(directives(deepLink.headers()['content-security-policy'])).toEqual(directives(ownPolicy));

  expect(deepLink.headers()['cache-control']).toBe('no-cache');
  const asset = await request.get(requested.find((url) => url.includes('/assets/'))!);
  expect(asset.headers()['cache-control']).toContain('immutable');
  const gone = await request.get(`${site.url}/assets/gone.js`);
  expect([gone.status(), gone.headers()['cache-control']]).toEqual([404, 'no-cache']);
});

test('behind TLS, a large upload arrives whole, and its verdict comes as an event', async ({
  page,
  request,
  problems,
}) => {
  site = await startBehindNginx('proxy');
  const content = noise(40 * MIB);
  const stream = page.waitForResponse(/dashboard\/events/);
  await page.goto(await site.product.printedLink());
  await expect(page).toHaveURL(`${site.url}/search`);
  problems.allow(/status of 404/);
  await page.goto(`${site.url}/files/${digest('sha256', content)}`);
  await stream;

  const headers = { authorization: `Token ${(await site.product.client()).token}` };
  const multipart = {
    file_obj: { name: 'large.bin', mimeType: 'application/octet-stream', buffer: content },
  };
  await expect(
    await request.post(`${site.url}/api/v3/dashboard/uploads/file/`, { headers, multipart }),
  ).toBeOK();
  // This page started no job, so it polls nothing: only an event can tell it.
  await expect(card(page, 'Verdict')).toContainText('Clean', { timeout: 60_000 });

  const hashes = Array.from({ length: 100 }, (_, index) => `hash%5B%5D=${digest('sha256', `${index}`)}`);
  await expect(
    await request.get(`${site.url}/api/v3/dashboard/search/?${hashes.join('&')}`, { headers }),
  ).toBeOK();
});
