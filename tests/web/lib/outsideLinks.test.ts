import { fillLinks } from '../../../src/web/lib/outsideLinks';

const [MD5, SHA256] = [32, 64].map((length) => 'a'.repeat(length));
const LINKS = ['{hash}', '{sha256}', '{md5}?also={sha256}'].map((path) => ({
  name: path,
  url: `https://x.test/${path}`,
}));

test.each([
  [
    [MD5, null, SHA256],
    [SHA256, SHA256, `${MD5}?also=${SHA256}`],
  ],
  [[MD5.toUpperCase()], [MD5]],
  [['../not-a-hash'], []],
])('%j fills the links that it can', (hashes, paths) => {
  expect(fillLinks(LINKS, hashes).map(({ url }) => url)).toEqual(
    paths.map((path) => `https://x.test/${path}`),
  );
});
