import { useAssay } from '../../support/assay';
import { uniqueText } from '../../support/samples/unique';
import { digest } from '../../support/scanning';
import { useMailbox } from '../../support/smtp';

const PATH = '/dashboard/subscribed/hashes/';
const mailbox = useMailbox();
const assay = useAssay(() => ({ ASSAY_SMTP_URL: mailbox().url }));

const listOf = async (client) => (await client.ok('GET', `${PATH}?limit=9999&offset=0`)).results;

/** The subjects of all the mail that an account has by the time the server is idle. */
async function newsFor({ email }) {
  await assay.idle();
  const subjects = [];
  while (mailbox().to(email).length > 0) subjects.push((await mailbox().take(email)).subject);
  return subjects;
}

test('an unknown hash waits for its arrival, is told of it once, and then follows changes', async () => {
  const [ana, ben] = [await assay.account('viewer'), await assay.account()];
  const content = uniqueText();
  const [md5, sha256] = [digest('md5', content), digest('sha256', content)];
  await ana.ok('POST', PATH, { hash: md5 });
  await ana.ok('POST', PATH, { hash: sha256 });
  expect(await listOf(ana)).toMatchObject(
    Array(2).fill({ file_exists: false, subscription_type: 'arrival' }),
  );

  await ben.scan(content, { name: 'late.txt' });
  expect(await newsFor(ana)).toEqual(['File arrived, clean: late.txt']);
  expect(await listOf(ana)).toMatchObject(Array(2).fill({ file_exists: true, subscription_type: 'change' }));
});

test('a change is a different score, verdict or set of tags, and each is told once', async () => {
  const ana = await assay.account();
  const { sha1 } = await ana.scan('a word that changes', { name: 'word.txt' });
  await ana.ok('POST', PATH, { hash: sha1 });
  const newsAfterRescan = async (rule?: string) => {
    if (rule) await assay.addRules('local', rule);
    await ana.rescan(sha1);
    return newsFor(ana);
  };
  const matching = 'strings: $a = "that changes" condition: $a';

  expect(await newsAfterRescan()).toEqual([]);
  expect(await newsAfterRescan('rule Never { condition: false }')).toEqual(['File changed, clean: word.txt']);
  expect(await newsAfterRescan(`rule Word { ${matching} }`)).toEqual(['File changed, malicious: word.txt']);
  expect(await newsAfterRescan(`rule Word : loader { ${matching} }`)).toEqual([
    'File changed, malicious: word.txt',
  ]);
  expect(await newsAfterRescan()).toEqual([]);
});

test('a private upload tells nobody else, and a later public one is news under the public name', async () => {
  const [ana, ben] = [await assay.account(), await assay.account()];
  const content = uniqueText();
  await ana.ok('POST', PATH, { hash: digest('sha1', content) });
  await ben.scan(content, { name: 'merger.txt', is_private: true });
  expect(await newsFor(ana)).toEqual([]);
  expect(await listOf(ana)).toMatchObject([{ file_exists: false, subscription_type: 'arrival' }]);

  await ben.scan(content, { name: 'public.txt' });
  expect(await newsFor(ana)).toEqual(['File arrived, clean: public.txt']);
});

test('subscribing twice, however the hash is pasted, makes one subscription', async () => {
  const ana = await assay.account();
  const hash = digest('sha1', 'pasted');
  for (const text of [hash, hash.toUpperCase(), ` "${hash}"\u200B\n`])
    await ana.ok('POST', PATH, { hash: text });
  expect(await listOf(ana)).toMatchObject([{ hash }]);
});

test('a malformed hash is refused with the hash list', async () => {
  expect(await (await assay.account()).post(PATH, { hash: 'abc' })).toMatchObject({
    status: 400,
    body: { hash: ['Enter a valid MD5, SHA1 or SHA256 hash.'] },
  });
});

test("subscriptions end singly or together, and only one's own", async () => {
  const [ana, ben] = [await assay.account(), await assay.account()];
  const hashes = ['a', 'b', 'c'].map((text) => digest('md5', text));
  for (const client of [ana, ben]) for (const hash of hashes) await client.ok('POST', PATH, { hash });

  await ana.ok('DELETE', PATH + hashes[0].toUpperCase());
  expect(await listOf(ana)).toHaveLength(2);
  await ana.ok('DELETE', PATH, { hashes });
  expect(await listOf(ana)).toEqual([]);
  expect(await listOf(ben)).toHaveLength(3);
});
