import { useAssay } from '../../../support/assay';
import { eicar } from '../../../support/samples/eicar';
import { uniqueText } from '../../../support/samples/unique';
import { useMailbox } from '../../../support/smtp';
import { ENDLESS, HUNTS, makeHunt, ruleFor } from '../../../support/hunts';

describe('while a rule runs that never ends', () => {
  // Longer than a test may take, so nothing here can pass by waiting it out.
  const assay = useAssay({ ASSAY_HUNT_SECONDS: '3600' });
  let ana, ben;
  beforeAll(async () => {
    [ana, ben] = [await assay.account(), await assay.account()];
    await ben.scan('a beacon', { name: 'beacon.txt' });
  });

  async function startEndless() {
    const hunt = await makeHunt(ana, ENDLESS, { is_live: false });
    await hunt.startRetro();
    await hunt.retroReaches('scanning');
    return hunt;
  }

  async function expectOthersToHunt() {
    const other = await makeHunt(ben, ruleFor('beacon'), { is_live: false });
    expect(await other.runRetro()).toMatchObject({ processing_status: 'completed', files_skipped: 0 });
    expect(await other.matchedNames()).toEqual(['beacon.txt']);
  }

  test('the one scan process and the editor go on, and cancelling ends it at once', async () => {
    const hunt = await startEndless();
    expect((await ben.scan(eicar())).malware_status).toBe('malicious');
    expect((await ben.ok('POST', `${HUNTS}check/`, { rules: ruleFor('a') })).rule_count).toBe(1);
    expect(await hunt.retro()).toMatchObject({ processing_status: 'scanning', files_scanned: 0 });

    await ana.ok('DELETE', `${hunt.path}retro/`);
    await expectOthersToHunt();
    expect(await hunt.retro()).toMatchObject({ processing_status: 'cancelled', files_skipped: 0 });
  });

  test('changing the rules ends it', async () => {
    const hunt = await startEndless();
    expect((await hunt.change({ rules: ruleFor('a') })).retro).toMatchObject({
      processing_status: 'cancelled',
      status_description: 'The rules were changed.',
    });
    await expectOthersToHunt();
  });

  test('deleting the hunt ends it', async () => {
    await ana.ok('DELETE', (await startEndless()).path);
    await expectOthersToHunt();
  });
});

describe('rules that run out of time on three files in a row', () => {
  const mailbox = useMailbox();
  const assay = useAssay(() => ({ ASSAY_HUNT_SECONDS: '1', ASSAY_SMTP_URL: mailbox().url }));
  const REASON = 'The rules failed on 3 files in a row. It did not finish within the limit of 1 s.';

  test('switch a live hunt off and end a retro hunt, and the owner learns why', async () => {
    const ana = await assay.account();
    const hunt = await makeHunt(ana, ENDLESS);
    for (let count = 0; count < 4; count++)
      expect((await ana.scan(uniqueText())).malware_status).toBe('clean');

    expect(await mailbox().take(ana.email)).toMatchObject({
      subject: 'Hunt "Loaders" was switched off',
      text: expect.stringContaining(REASON),
    });
    expect(await hunt.read()).toMatchObject({ is_live: false, problem: `Switched off. ${REASON}` });
    expect(await hunt.runRetro()).toMatchObject({
      processing_status: 'error',
      status_description: REASON,
      files_total: 4,
      files_skipped: 3,
    });
    expect(await hunt.change({ rules: ruleFor('a'), is_live: true })).toMatchObject({
      is_live: true,
      problem: null,
    });
  });
});
