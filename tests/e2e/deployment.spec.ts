import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { Product } from '../support/product';
import {
  button,
  card,
  chooseFile,
  expect,
  heading,
  link,
  pasted,
  samples,
  test,
  uploadThroughPage,
} from './support';

test('behind a proxy on plain HTTP, under a sub-path, the same build scans, reloads, copies and hashes', async ({
  page,
}) => {
  const proxy = createServer().listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  // Chromium takes loopback addresses for secure, but not a name that only resolves to one.
  const base = `http://intranet.test:${proxy.address().port}/tools/assay`;
  const product = await Product.start({ ASSAY_PUBLIC_URL: base });
  proxy.on('request', (incoming, outgoing) => {
    const [outside, path] = incoming.url.split('/tools/assay');
    if (outside) return outgoing.writeHead(404).end();
    const { method, headers } = incoming;
    const forwarded = request(`${product.url}${path}`, { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });

  try {
    const file = samples.eicar();
    await page.goto(await product.printedLink());
    await link(page, 'File Upload').click();
    await link(await uploadThroughPage(page, file), 'Click to View Details').click();
    await expect(page).toHaveURL(`${base}/files/${file.sha1}/details`);
    await page.reload();
    await expect(card(page, 'API')).toContainText(`${base}/api/v3/files/details/${file.sha1}/`);

    expect(await page.evaluate(() => navigator.clipboard)).toBeUndefined();
    await page.getByRole('button', { name: 'Copy SHA-256' }).click();
    await expect(card(page, 'Hashes')).toContainText('Copied');
    expect(await pasted(page)).toBe(file.sha256);

    await link(page, 'File Upload').click();
    await chooseFile(page, file);
    await expect(page.getByText('Assay already has a verdict: Malicious')).toBeVisible();
  } finally {
    await page.close();
    proxy.close().closeAllConnections();
    await product.stop();
  }
});

test('a tab left open across an upgrade reloads when its chunk is gone, but only once', async ({
  page,
  problems,
}) => {
  problems.allow(/status of 404/, /ChunkLoadError|Loading chunk/, /MIME type/);
  const gone = (route) => route.fulfill({ status: 404 });
  await page.goto('/search');
  await expect(heading(page, 'No recent searches')).toBeVisible();
  await page.route('**/assets/*.js', gone, { times: 1 });
  await link(page, 'Subscriptions').click();
  await expect(button(page, 'Clear All')).toBeVisible();

  // A chunk that a reload does not bring back is a fault, not an upgrade.
  await page.clock.fastForward('01:00');
  let loads = 0;
  page.on('load', () => loads++);
  await page.route('**/assets/settings.*.js', gone);
  await link(page, 'Settings').click();
  await expect.poll(() => loads).toBe(1);
  await expect(heading(page, 'Something went wrong…')).toBeVisible();
  await link(page, 'Subscriptions').click();
  await expect(button(page, 'Clear All')).toBeVisible();
  expect(loads).toBe(1);
});
