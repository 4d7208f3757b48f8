import { gzipSync } from 'node:zlib';
import { COMMAND_LINE } from '../../../../src/server/modules/audit/service';
import { useAssay } from '../../../support/assay';
import { listen } from '../../../support/eventStream';
import { useMailbox } from '../../../support/smtp';
import { makeHunt, ruleFor } from '../../../support/hunts';

const mailbox = useMailbox();
const assay = useAssay(() => ({ ASSAY_SMTP_URL: mailbox().url }));
let hunter, ben;
beforeAll(async () => void (ben = await assay.account()));
beforeEach(async () => void (hunter = await assay.account()));

test('without a live hunt, a scan queues nothing for hunts', async () => {
  await makeHunt(hunter, ruleFor('idle'), { is_live: false });
  const add = jest.spyOn(assay.platform.queue, 'add');
  await ben.scan('idle');
  expect(add.mock.calls.map(([kind]) => kind.name)).toEqual(['scan']);
  add.mockRestore();
});

test('its owner is told once of a new file that matches, and the verdict stays', async () => {
  await ben.scan('an old beacon');
  const hunt = await makeHunt(hunter, `${ruleFor('beacon')} ${ruleFor('new', 'Second')}`);
  const stream = await listen(hunter);
  await ben.scan('an old beacon');
  await ben.scan('something else');
  const file = await ben.scan('a new beacon', { name: 'new.txt' });

  expect(await stream.heard({ name: 'notice' })).toMatchObject({
    kind: 'hunt',
    hash: file.sha1,
    filename: 'new.txt',
    hunt: { id: hunt.id, name: 'Loaders' },
  });
  expect(await ben.rescan(file.sha1)).toMatchObject({
    malware_status: 'clean',
    avscan_score: '0/1',
    tags: file.tags,
  });
  await assay.idle();
  expect(await hunt.matches()).toMatchObject([
    { hash: file.sha1, rule: 'Second', malware_status: 'clean' },
    { hash: file.sha1, rule: 'Wanted' },
  ]);
  expect((await hunt.read()).match_count).toBe(1);
  expect(mailbox().to(hunter.email)).toMatchObject([
    { subject: 'Hunt "Loaders" matched new.txt', text: expect.stringContaining(`/files/${file.sha1}`) },
  ]);
});

test('what is unpacked from an upload is a new file too', async () => {
  const hunt = await makeHunt(hunter, 'rule Inner { condition: uint32be(0) == 0x696e6e65 }');
  await ben.scan(gzipSync('inner text'), { name: 'inner.txt.gz' });
  await assay.idle();
  expect(await hunt.matchedNames()).toEqual(['inner.txt']);
});

test("another's private file is not seen, and is new on the day that it becomes public", async () => {
  const hunt = await makeHunt(hunter, ruleFor('payroll'));
  await ben.scan('the payroll', { name: 'private.txt', is_private: true });
  await hunter.scan('my payroll', { name: 'mine.txt', is_private: true });
  await assay.idle();
  expect(await hunt.matchedNames()).toEqual(['mine.txt']);
  expect(mailbox().to(hunter.email)).toHaveLength(1);

  await ben.scan('the payroll', { name: 'public.txt' });
  await assay.idle();
  expect(await hunt.matchedNames()).toEqual(['mine.txt', 'public.txt']);
});

test('rules are given only the name that their owner knows', async () => {
  const rules =
    'rule Secret { condition: filename == "merger.txt" } rule Open { condition: filename == "a.txt" }';
  const hunt = await makeHunt(hunter, rules);
  await ben.scan('two names', { name: 'merger.txt', is_private: true });
  await ben.scan('two names', { name: 'a.txt' });
  await assay.idle();
  expect(await hunt.matches()).toMatchObject([{ rule: 'Open' }]);
  await hunt.runRetro();
  expect(await hunt.matches()).toMatchObject([{ rule: 'Open' }]);
});

test('a match goes with the public upload, also where someone keeps the file privately', async () => {
  const hunt = await makeHunt(hunter, ruleFor('withdrawn'));
  await ben.scan('withdrawn', { is_private: true });
  const { job_uuid } = await ben.scan('withdrawn');
  await assay.idle();
  expect(await hunt.matches()).toHaveLength(1);
  await hunt.change({ is_live: false });
  await ben.ok('DELETE', `/dashboard/uploads/${job_uuid}/`);
  await ben.scan('withdrawn');
  await assay.idle();
  expect(await hunt.matches()).toEqual([]);
});

test.each([{ is_disabled: true }, { role: 'viewer' as const }])(
  'an owner who became %j is told nothing',
  async (change) => {
    await makeHunt(hunter, ruleFor('late'));
    await assay.services.accounts.change(COMMAND_LINE, hunter.id, change);
    await ben.scan(`too late for ${hunter.email}`);
    await assay.idle();
    expect(mailbox().to(hunter.email)).toEqual([]);
  },
);
