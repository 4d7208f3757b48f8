import { likenessTo } from '../../../src/server/modules/similar/likeness';
import { useAssay } from '../../support/assay';
import { digestsOf } from '../../support/corpus/digests';
import { corpusFile, hashOf, listingFor, OWNERS } from '../../support/corpus/files';
import { fillStore } from '../../support/corpus/fill';
import { variantOf } from '../../support/samples/variants';

const similarTo = (who, hash: string, query = '') =>
  who.ok('GET', `/dashboard/files/${hash}/similar/?${query}`);

describe('of real files', () => {
  const assay = useAssay();
  const namesIn = ({ results }) => results.map(({ filename }) => filename);

  test('variants come nearest first, without the file itself, strangers or private files', async () => {
    const [ana, admin] = [await assay.account(), await assay.account('admin')];
    const { sha1 } = await ana.scan(variantOf('wren', ''));
    await ana.scan(variantOf('wren', variantOf('other', '').slice(0, 600)), { name: 'far' });
    await ana.scan(variantOf('wren', '!'), { name: 'near' });
    await ana.scan(variantOf('other', ''), { name: 'stranger' });
    const secret = await ana.scan(variantOf('wren', '?'), { name: 'secret', is_private: true });

    const found = await similarTo(admin, sha1);
    expect([namesIn(found), found.count]).toEqual([['near', 'far'], 2]);
    expect(namesIn(await similarTo(admin, sha1, 'limit=1&offset=1'))).toEqual(['far']);
    expect(namesIn(await similarTo(ana, sha1))).toContain('secret');
    expect((await admin.get(`/dashboard/files/${secret.sha1}/similar/`)).status).toBe(404);
  });

  test('files too small for a TLSH are not alike for that', async () => {
    const ana = await assay.account();
    await ana.scan('one');
    expect(await similarTo(ana, (await ana.scan('two')).sha1)).toEqual({ results: [], count: 0 });
  });
});

describe('against comparing every file', () => {
  const COUNT = 1500;
  const assay = useAssay({}, { scans: false });

  test('the index finds nothing false and nothing private, and misses little', async () => {
    const owners = [];
    while (owners.length < OWNERS) owners.push(await assay.account());
    const [viewer] = owners;
    await fillStore(assay.platform.database, COUNT);
    const visible = Array.from({ length: COUNT }, (_, index) => corpusFile(index + 1, COUNT))
      .filter((file) => listingFor(viewer.id, file))
      .map(({ id, imphash, kinship }) => ({ hash: hashOf('sha1', id), imphash, ...digestsOf(kinship, id) }));

    const pairs = [];
    for (const own of visible.slice(0, 60)) {
      const compare = likenessTo(own);
      const expected = visible.flatMap((other) =>
        other !== own && compare(other) ? { hash: other.hash, ...compare(other) } : [],
      );
      const found = new Set(
        (await similarTo(viewer, own.hash, `limit=${COUNT}`)).results.map(({ hash }) => hash),
      );
      expect(expected.map(({ hash }) => hash)).toEqual(expect.arrayContaining([...found]));
      pairs.push(...expected.map((pair) => ({ ...pair, isFound: found.has(pair.hash) })));
    }

    const recallOf = (matters: (pair) => boolean) => {
      const relevant = pairs.filter(matters);
      expect(relevant.length).toBeGreaterThan(30);
      return relevant.filter(({ isFound }) => isFound).length / relevant.length;
    };
    expect(recallOf((pair) => pair.same_imphash)).toBe(1);
    expect(recallOf((pair) => pair.ssdeep_score >= 50)).toBeGreaterThan(0.95);
    expect(recallOf((pair) => pair.tlsh_distance <= 50)).toBeGreaterThan(0.95);
  }, 180_000);
});
