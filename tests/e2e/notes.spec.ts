import { button, card, checkScreen, expect, link, rowOf, samples, tabTo, test } from './support';

const NOTE = 'Signed installer from our vendor.\nIts <b>updater</b> trips the dropper rule.';

test('by keyboard: a note, tags and a verdict, each added and taken back', async ({
  page,
  account,
  accounts,
}) => {
  const file = await account.submit(samples.malicious('vendor-setup.exe'));
  const colleague = await accounts.add('analyst');
  await colleague.ok('POST', `/dashboard/files/${file.sha1}/notes/`, {
    text: 'Came with ticket 4471. Is it ours?',
  });
  await page.goto(`/files/${file.sha1}/notes`);
  const notes = page.getByRole('list', { name: 'Notes' }).getByRole('listitem');

  await tabTo(page.getByLabel('New note'));
  await page.keyboard.insertText(NOTE);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(notes).toContainText([NOTE, colleague.email]);
  await expect(page.getByLabel('New note')).toBeEmpty();

  await tabTo(button(page, 'Edit note'), 'Enter');
  await page.getByRole('dialog').getByLabel('Note', { exact: true }).fill(`${NOTE} Reported upstream.`);
  await tabTo(button(page, 'Save Note'), 'Enter');
  await expect(notes.first()).toContainText(/edited.*Reported upstream/s);

  await tabTo(page.getByLabel('New tags'));
  await page.keyboard.type('Vendor-Tool, ticket-4471\n');
  await expect(link(page.getByRole('list', { name: 'Tags' }), 'vendor-tool')).toBeVisible();

  await tabTo(button(page, 'Give a Verdict'), 'Enter');
  await tabTo(page.getByRole('combobox', { name: 'Verdict' }), 'ArrowDown');
  await page.keyboard.press('Enter');
  await tabTo(page.getByLabel('Reason'));
  await page.keyboard.type('False positive: the hash is the one on the vendor’s site.');
  await checkScreen(page, 'notes-verdict');
  await tabTo(button(page, 'Save Verdict'), 'Enter');
  const verdicts = page.getByRole('list', { name: "Analysts' verdicts" });
  await expect(verdicts).toContainText(/Clean.*False positive/);
  await expect(page.getByText('Malicious', { exact: true })).toBeVisible();
  await checkScreen(page, 'notes');

  await tabTo(button(page, 'Withdraw'), 'Enter');
  await expect(verdicts).toBeHidden();
  await button(page, 'Delete note').press('Enter');
  await tabTo(button(page, 'Yes, Delete Note'), 'Enter');
  await expect(notes).toHaveCount(1);
  await button(page, 'Remove vendor-tool').press('Enter');
  await expect(link(page, 'vendor-tool')).toHaveCount(0);
  await link(card(page, "Analysts' tags"), 'ticket-4471').press('Enter');
  await expect(rowOf(page, 'vendor-setup.exe')).toBeVisible();
});

test.describe('a viewer', () => {
  test.use({ role: 'viewer' });

  test("reads a colleague's note as it is written, and has nothing to write with", async ({
    page,
    accounts,
  }) => {
    const analyst = await accounts.add('analyst');
    const file = await analyst.submit(samples.clean('memo.txt'));
    await page.goto(`/files/${file.sha1}/notes`);
    await expect(card(page, 'Notes')).toContainText('No notes yet');
    await analyst.ok('POST', `/dashboard/files/${file.sha1}/notes/`, { text: 'Drops \u202Efdp.exe' });
    await expect(card(page, 'Notes')).toContainText('Drops U+202Efdp.exe');
    await expect(page.getByRole('textbox')).toHaveCount(0);
    await expect(button(page, 'Give a Verdict')).toHaveCount(0);
    await expect(link(page, 'Hunts')).toHaveCount(0);
    await page.goto('/hunts/1');
    await expect(page.getByText('viewers cannot hunt')).toBeVisible();
  });
});
