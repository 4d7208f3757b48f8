import { gzipSync } from 'node:zlib';
import { chromium, type Page } from '@playwright/test';
import { findChromium } from '../tests/e2e/support/chromium';
import { newFiles } from './support/inputs';
import { median, rowBeside, type Benchmark } from './support/measure';
import { startServer } from './support/server';

// Version 2.19, in a separate run.
const MWDB_KILOBYTES = 606;
const POLL_INTERVAL_MS = 7500;

async function kilobytesOfSearchScreen(page: Page): Promise<number> {
  const bodies: Promise<Buffer>[] = [];
  page.on('response', (response) => {
    if (['script', 'stylesheet'].includes(response.request().resourceType())) bodies.push(response.body());
  });
  // Routing turns the browser's cache off.
  await page.route('**', (route) => route.continue());
  await page.reload();
  await page.getByRole('heading', { name: 'No recent searches' }).waitFor();
  await page.unrouteAll();
  page.removeAllListeners('response');
  return (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
}

// Timed inside the page, so that the browser's remote control is no part of it. It is text, because tsx would add helpers to a function.
const PRESS_AND_WAIT = (name: string): string => `new Promise((resolve) => {
  const start = performance.now();
  const hasVerdict = () => [...document.querySelectorAll('tr')].some(({ textContent }) => /${name}.*Clean/.test(textContent));
  new MutationObserver(() => hasVerdict() && resolve(performance.now() - start)).observe(document.body, { childList: true, characterData: true, subtree: true });
  [...document.querySelectorAll('button')].find(({ textContent }) => textContent === 'Upload').click();
})`;

async function millisecondsToVerdict(page: Page): Promise<number> {
  await page.getByRole('link', { name: 'File Upload' }).click();
  const times: number[] = [];
  for (const [index, buffer] of newFiles(9, 100_000).entries()) {
    const name = `sample-${index}.bin`;
    await page
      .locator('input[type=file]')
      .setInputFiles({ name, buffer, mimeType: 'application/octet-stream' });
    await page.getByRole('button', { name: 'Upload', exact: true }).click({ trial: true });
    times.push(await page.evaluate(PRESS_AND_WAIT(name)));
  }
  return median(times);
}

export const firstScreen: Benchmark = async function* () {
  const server = await startServer();
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage();
    await page.goto(await server.printedLink());
    await page.waitForURL('**/search');
    yield rowBeside(
      'Script and styles of the search screen, gzipped',
      'kB',
      await kilobytesOfSearchScreen(page),
      MWDB_KILOBYTES,
      200,
    );
    yield rowBeside(
      'From pressing Upload to the verdict on the screen',
      'ms',
      await millisecondsToVerdict(page),
      POLL_INTERVAL_MS,
      500,
    );
  } finally {
    await browser.close();
    await server.stop();
  }
};
