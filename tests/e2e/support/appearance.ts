import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import axe from 'axe-core';

const THEMES = ['light', 'dark'];
const WIDTHS = [1366, 800];
const NARROWEST = 768;

/** Switches the theme without the reload that the toggle makes, so that an open dialog stays open. */
async function inEachTheme(page: Page, look: (theme: string) => Promise<void>) {
  const setTheme = (theme) =>
    page.evaluate((value) => (document.documentElement.dataset.theme = value), theme);
  const before = await page.locator('html').getAttribute('data-theme');
  for (const theme of THEMES) {
    await setTheme(theme);
    await look(theme);
  }
  await setTheme(before);
}

async function atWidth(page: Page, width: number, look: () => Promise<unknown>) {
  const before = page.viewportSize();
  await page.setViewportSize({ ...before, width });
  await look();
  await page.setViewportSize(before);
}

/** axe finds no violation, in either theme. */
async function expectAccessible(page: Page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  await inEachTheme(page, async (theme) => {
    // Only colours differ between the themes, so the second needs only the rules that read them.
    const only = theme === THEMES[0] ? {} : { runOnly: ['color-contrast', 'link-in-text-block'] };
    const violations = await page.evaluate(async (options) => {
      const results = await window.axe.run({ ...options, resultTypes: ['violations'] });
      return results.violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
      );
    }, only);
    expect(violations, `axe, in the ${theme} theme`).toEqual([]);
  });
}

/** With `SCREENSHOTS=folder`, saves `name` there in both themes and at two widths. Otherwise does nothing. */
async function saveScreenshots(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  for (const width of WIDTHS) {
    await atWidth(page, width, () =>
      inEachTheme(page, async (theme) => {
        await page.screenshot({ path: join(folder, `${name}-${theme}-${width}.png`), fullPage: true });
      }),
    );
  }
}

/** What every screen must pass: axe in both themes, and no sideways scrolling at the narrowest width. */
export async function checkScreen(page: Page, name: string) {
  await saveScreenshots(page, name);
  await expectAccessible(page);
  await atWidth(page, NARROWEST, async () => {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect(width, `the width of ${name}`).toBeLessThanOrEqual(NARROWEST);
  });
}
