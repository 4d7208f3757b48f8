import { useAssay } from '../../support/assay';
import { hashOf } from '../../support/corpus/files';
import { uniqueText } from '../../support/samples/unique';

const assay = useAssay({ ASSAY_DASHBOARD_URL: 'https://intel.example.org' });
let ana, admin;
beforeAll(async () => {
  [ana, admin] = [await assay.account(), await assay.account('admin')];
  await assay.addRules('pack', 'rule Trojan_Lark : lark { strings: $a = "lark mark" condition: $a }');
});

const ofSearch = (query: string, who = admin) => who.ok('GET', `/dashboard/search/export/?${query}`);
const ofLookup = (text: string, format: string, who = admin) =>
  who.ok('POST', `/dashboard/lookup/export/?format=${format}`, { text });
const linesOf = (csv: string) => csv.trimEnd().split('\r\n');

test('JSON names the engines, the threat and the page', async () => {
  const file = await ana.scan('The lark mark.', { name: 'счёт №7.txt' });
  const record = {
    sha256: file.sha256,
    filename: 'счёт №7.txt',
    malware_status: 'malicious',
    engines: expect.arrayContaining([{ name: 'pack', signature_count: 1, threat_found: 'Trojan_Lark' }]),
    tags: ['lark'],
    link: `https://intel.example.org/files/${file.sha1}`,
  };
  expect(await ofSearch('tag=lark&format=json')).toMatchObject({ results: [record] });
  expect(await ofLookup(file.md5, 'json')).toMatchObject({ results: [{ hash: file.md5, file: record }] });
});

test('CSV is a download that Excel reads as UTF-8, with every match and not one page', async () => {
  const uploads = await Promise.all(
    Array.from({ length: 21 }, () => ana.upload(uniqueText(), { name: 'many.txt' })),
  );
  const response = await fetch(`${assay.url}/api/v3/dashboard/search/export/?name=many`, {
    headers: { authorization: `Token ${ana.token}` },
  });
  const csv = Buffer.from(await response.arrayBuffer()).toString();
  expect(response.headers.get('content-disposition')).toBe('attachment; filename="assay-search.csv"');
  expect(csv).toMatch(/^\ufeffsha256,sha1,md5,filename,/);
  const hashes = linesOf(csv)
    .slice(1)
    .map((line) => line.split(',')[1]);
  expect(hashes.sort()).toEqual(uploads.map(({ body }) => body.file.hash).sort());
});

test.each([
  ['=1+1', "'=1+1"],
  ['+1', "'+1"],
  ['-1.exe', "'-1.exe"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['＝1', "'＝1"],
  ['a;=1+1', `"a;'=1+1"`],
  ['a,=1+1', '"a,=1+1"'],
  ['scan\u202efdp.exe', 'scan[U+202E]fdp.exe'],
])('the name %s is the cell %s, and itself in JSON', async (name, cell) => {
  const { sha1, md5 } = await ana.scan(uniqueText(), { name });
  for (const csv of [await ofSearch(`hash=${sha1}`), await ofLookup(sha1, 'csv')])
    expect(csv).toContain(`,${md5},${cell},`);
  expect((await ofSearch(`hash=${sha1}&format=json`)).results[0].filename).toBe(name);
});

test("another's private file exports as an unknown hash does", async () => {
  const { sha1 } = await ana.scan(uniqueText(), { name: 'payroll.txt', is_private: true });
  const unknown = hashOf('sha1', 'unknown');
  const [header, ...rows] = linesOf(await ofLookup(`${sha1} ${unknown}`, 'csv'));
  expect(rows).toEqual(
    [sha1, unknown].map((hash) => `${hash},false${','.repeat(header.split(',').length - 2)}`),
  );
  expect(await ofSearch('name=payroll&format=json')).toEqual({ results: [] });
  expect((await ofSearch('name=payroll&format=json', ana)).results).toMatchObject([
    { sha1, is_private: true },
  ]);
});
