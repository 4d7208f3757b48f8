import { ssdeep } from '../../../../src/server/scanning/analyzers/identity/ssdeep';
import { ssdeepScore } from '../../../../src/server/scanning/analyzers/identity/ssdeepScore';
import { tlsh } from '../../../../src/server/scanning/analyzers/identity/tlsh';
import { parseTlsh, tlshDistance } from '../../../../src/server/scanning/analyzers/identity/tlshDistance';
import { Source } from '../../../../src/server/scanning/analyzers/source';
import { noise } from '../../../support/samples/bytes';

// The expected values come from Debian's ssdeep and tlsh.
const original = Source.of(noise(20_000));
const edited = Source.of(noise(20_000).fill(0, 5000, 7000));

test('ssdeep', () => {
  expect(ssdeep(Source.of(Buffer.alloc(0)))).toBe('3::');
  expect(ssdeep(original)).toBe(
    '384:xU4NaMXTcs85Cooy5MaK9ulD0foSLUNcPHF/V0V6XwuaaYIGS8Mjbom:xNaTL8TJauCD0NwNCl+6XwVIGSlbom',
  );
  expect(ssdeepScore(ssdeep(original), ssdeep(edited))).toBe(91);
  expect(ssdeepScore('not a digest', 'not a digest')).toBe(0);
});

test('TLSH', () => {
  expect(tlsh(original)).toBe('T1FA92E12040762C3A95F9EBCB51C3FADD7C94ED80F6D9AA602110E2365A83DE686518F2');
  expect(tlshDistance(parseTlsh(tlsh(original)), parseTlsh(tlsh(edited)))).toBe(45);
});

test('a TLSH reads the same with or without T1, in either case', () => {
  const digest = tlsh(original);
  for (const text of [digest.toLowerCase(), digest.slice(2), ` ${digest.slice(2).toLowerCase()}\n`]) {
    expect(tlshDistance(parseTlsh(text), parseTlsh(digest))).toBe(0);
  }
  expect(parseTlsh(digest.slice(0, -1))).toBeNull();
});

test('a file that is too small or too uniform has no TLSH', () => {
  expect(tlsh(Source.of(noise(49)))).toBeNull();
  expect(tlsh(Source.of(noise(50)))).toMatch(/^T1[\dA-F]{70}$/);
  expect(tlsh(Source.of(Buffer.alloc(5000)))).toBeNull();
});
