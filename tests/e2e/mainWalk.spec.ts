import { readFileSync } from 'node:fs';
import { Product } from '../support/product';
import {
  card,
  checkScreen,
  expect,
  fact,
  heading,
  link,
  rowOf,
  samples,
  search,
  uploadThroughPage,
} from './support';
import { test } from './support/browser';

test('a fresh install signs in by its printed link, scans two files and still has them after a restart', async ({
  page,
}) => {
  const eicar = samples.eicar();
  const program = samples.sampleOf('ls', readFileSync('/bin/ls'));
  const product = await Product.start();
  try {
    await page.goto(product.url);
    await expect(page.getByText('Sign-in links come from an administrator')).toBeVisible();
    await checkScreen(page, 'sign-in-without-mail');

    await page.goto(await product.printedLink());
    await expect(page).toHaveURL(`${product.url}/search`);
    await expect(page.getByRole('complementary', { name: 'Few signatures' })).toContainText('assay rules');
    await expect(heading(page, 'No recent searches')).toBeVisible();
    await checkScreen(page, 'search-fresh');

    await link(page, 'File Upload').click();
    await link(await uploadThroughPage(page, eicar), 'Click to View Details').click();
    await expect(card(page, 'Verdict')).toContainText('Malicious');
    await page.getByRole('link', { name: 'Detections' }).click();
    await expect(card(page, 'Scan results')).toContainText('EICAR_Test_File');

    await link(page, 'File Upload').click();
    await link(await uploadThroughPage(page, program), 'Click to View Details').click();
    await expect(card(page, 'Verdict')).toContainText(/Clean.*No match in .* \(\d+ rules?\)/);
    await expect(fact(page, 'MD5')).toContainText(program.md5);
    await expect(fact(page, 'SHA-1')).toContainText(program.sha1);
    await expect(fact(page, 'SHA-256')).toContainText(program.sha256);
    await checkScreen(page, 'file-clean');

    await page.goto('about:blank');
    await product.restart();
    await page.goto(product.url);
    await search(page, `${eicar.sha256}, ${program.md5}`);
    await expect(heading(page, '2 Matching files')).toBeVisible();
    await expect(rowOf(page, eicar.sha1)).toContainText('Malicious');
    await expect(rowOf(page, program.sha1)).toContainText('Clean');
  } finally {
    await page.close();
    await product.stop();
  }
});
