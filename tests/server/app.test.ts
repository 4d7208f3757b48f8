import { MIB } from '../../src/contract/limits';
import { startAssay, useAssay } from '../support/assay';
import { uniqueText } from '../support/samples/unique';

const ELSEWHERE = 'https://dashboard.example.org';
const assay = useAssay({ ASSAY_CORS_ORIGINS: ELSEWHERE });
let ana;
beforeAll(async () => void (ana = await assay.account()));

const inject = (url, options = {}) =>
  assay.app.inject({ url, headers: { authorization: `Token ${ana.token}` }, ...options });

test('/healthz answers without a token', async () => {
  expect((await inject('/healthz', { headers: {} })).statusCode).toBe(200);
});

test('/api/v2 answers like /api/v3, with or without the last slash', async () => {
  const expected = await ana.ok('GET', '/dashboard/settings/');
  expect((await inject('/api/v2/dashboard/settings')).json()).toEqual(expected);
});

test('a file is found by any of its hashes, in any case, and only the dashboard remembers it', async () => {
  const ben = await assay.account();
  const { sha1, md5, sha256 } = await ben.scan(uniqueText());
  const recent = async () =>
    (await ben.ok('GET', '/dashboard/search/history/')).results.map(({ file }) => file.hash);
  expect(await recent()).toEqual([]);
  for (const hash of [sha1, md5.toUpperCase(), `%20${sha256}%E2%80%8B`]) {
    expect((await ben.ok('GET', `/dashboard/files/details/${hash}/`)).sha1).toBe(sha1);
  }
  expect(await recent()).toEqual([sha1]);
});

test('the policy allows no inline script or style, and no frame around the page', async () => {
  const policy = (await inject('/config.json')).headers['content-security-policy'];
  expect(policy).toContain("default-src 'none'");
  expect(policy).toContain("frame-ancestors 'none'");
  expect(policy).not.toMatch(/'unsafe-(inline|eval)'|\*/);
});

test('only the listed origins may call from a browser', async () => {
  const allowed = async (origin) => {
    const headers = { origin, 'access-control-request-method': 'DELETE' };
    return (await inject('/api/v3/dashboard/subscribed/hashes/', { method: 'OPTIONS', headers })).headers[
      'access-control-allow-origin'
    ];
  };
  expect([await allowed(ELSEWHERE), await allowed('https://other.example.org')]).toEqual([
    ELSEWHERE,
    undefined,
  ]);
});

test.each([
  ['an unknown route', () => ana.get('/nothing/'), 404, 'No such route.'],
  ['a stray percent sign', () => ana.get('/files/details/%zz/'), 400, 'not a valid url'],
  [
    'a body over the limit',
    () => ana.post('/dashboard/rescans/', { hash: 'x'.repeat(4 * MIB) }),
    413,
    'limit of 4 MiB',
  ],
  [
    '300 hashes in a search',
    () => ana.get(`/dashboard/search/?${`hash[]=${'a'.repeat(64)}&`.repeat(300)}`),
    400,
    'at most 100 hashes',
  ],
  ['a missing field', () => ana.post('/dashboard/rescans/', {}), 400, 'hash: This field is required'],
])('%s gets a JSON error that names the cause', async (_case, call, status, cause) => {
  expect(await call()).toMatchObject({ status, body: { detail: expect.stringContaining(cause) } });
});

test('without features, config.json lists none and their routes are gone', async () => {
  const plain = await startAssay({ ASSAY_FEATURES: '', ASSAY_PUBLIC_URL: 'https://example.org/intel' });
  try {
    expect((await plain.app.inject('/config.json')).json()).toMatchObject({
      apiUrl: '/intel',
      archivePassword: 'infected',
      signIn: { mail: false },
      features: [],
    });
    expect((await (await plain.account('admin')).get('/dashboard/engines/')).status).toBe(404);
  } finally {
    await plain.stop();
  }
});
