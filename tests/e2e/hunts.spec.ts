import { ENDLESS } from '../support/hunts';
import {
  button,
  card,
  checkScreen,
  expect,
  heading,
  link,
  rowOf,
  samples,
  tabTo,
  test,
  toast,
} from './support';

const rulesWith = (condition: string) =>
  [
    'rule Heron_Loader',
    '{',
    '  strings:',
    '    $mutex = "heron-mutex"',
    '  condition:',
    `    ${condition}`,
    '}',
  ].join('\n');

test('by keyboard: write a hunt, mend its error, search the stored files, and hear of a new one', async ({
  page,
  account,
  accounts,
  problems,
}) => {
  problems.allow(/status of 400/);
  await account.submit(samples.sampleOf('invoice.scr', 'stored heron-mutex'));
  await page.goto('/search');
  await tabTo(link(page, 'Hunts'), 'Enter');
  await expect(heading(page, 'You have no hunts yet')).toBeVisible();
  await tabTo(link(page, 'New Hunt'), 'Enter');
  await tabTo(page.getByLabel('Name', { exact: true }));
  await page.keyboard.type('Heron loaders');
  const editor = page.getByLabel('YARA rules');
  await tabTo(editor, 'ControlOrMeta+A');
  await page.keyboard.insertText(rulesWith('$mutx'));

  await expect(page.locator('[data-line][data-tone=danger]')).toHaveAttribute('data-line', '6');
  await tabTo(button(page, 'Create Hunt'), 'Enter');
  await expect(page.getByText('The hunt was not saved.', { exact: true })).toBeVisible();
  await checkScreen(page, 'hunt-new');
  await button(page, 'Line 6').press('Enter');
  await page.keyboard.press('Shift+End');
  await page.keyboard.type('    $mutex');
  await expect(page.getByText('1 rule, no errors')).toBeVisible();
  await tabTo(button(page, 'Create Hunt'), 'Enter');

  await expect(heading(page, 'Heron loaders')).toBeVisible();
  await expect(editor).toHaveValue(rulesWith('$mutex'));
  await tabTo(button(page, 'Run Retro Hunt'), 'Enter');
  await expect(card(page, 'Retro hunt')).toContainText('Finished');
  await expect(rowOf(page, 'invoice.scr')).toContainText('Heron_Loader');

  await (
    await accounts.add('analyst')
  ).submit(samples.sampleOf('update.dll', 'fresh heron-mutex canary-dropper'));
  await expect(toast(page, 'Your hunt "Heron loaders" matched update.dll.')).toBeVisible();
  await expect(rowOf(page, 'update.dll')).toBeVisible();
  await checkScreen(page, 'hunt');

  await tabTo(button(page, 'Switch Off'), 'Enter');
  await expect(button(page, 'Switch On')).toBeFocused();
  await link(page, 'All Hunts').press('Enter');
  await expect(rowOf(page, 'Heron loaders')).toContainText(/Off.*Finished.*2$/);
  await checkScreen(page, 'hunts');
});

test('a retro hunt shows its progress after a reload, and can be cancelled and deleted', async ({
  page,
  account,
}) => {
  await account.submit(samples.clean('any.txt'));
  const { id } = await account.ok('POST', '/dashboard/hunts/', {
    name: 'Slow',
    rules: ENDLESS,
    is_live: false,
  });
  await page.goto(`/hunts/${id}`);
  await button(page, 'Run Retro Hunt').click();
  await expect(card(page, 'Retro hunt')).toContainText('Running');
  await page.reload();
  await expect(page.getByRole('progressbar', { name: 'Retro hunt' })).toBeVisible();
  await checkScreen(page, 'hunt-running');
  await button(page, 'Cancel Retro Hunt').click();
  await expect(card(page, 'Retro hunt')).toContainText('Cancelled');

  await button(page, 'Delete Hunt').click();
  await button(page, 'Yes, Delete Hunt').click();
  await expect(heading(page, 'You have no hunts yet')).toBeVisible();
});

test('an error far down in long rules is marked at its line', async ({ page }) => {
  const lines = Array.from(
    { length: 400 },
    (_, index) => `rule R${index} { condition: ${index === 299 ? 'oops' : 'false'} }`,
  );
  await page.goto('/hunts/new');
  const editor = page.getByLabel('YARA rules');
  await editor.fill(lines.join('\n'));
  await button(page, 'Line 300').click();
  const mark = page.locator('[data-line="300"][data-tone=danger]');
  await expect(mark).toBeInViewport();
  await mark.click({ force: true, position: { x: 700, y: 10 } });
  await page.keyboard.type(' // here');
  expect((await editor.inputValue()).split('\n')[299]).toBe(`${lines[299]} // here`);
});
