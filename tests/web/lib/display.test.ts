import { execFileSync } from 'node:child_process';
import { curlCommand, readScore, shortenUrl, tagChips } from '../../../src/web/lib/display';
import { findRefusal } from '../../../src/web/lib/fileFilter';
import { revealInvisible, splitExtension } from '../../../src/web/lib/hostileText';
import { readDay, withDay } from '../../../src/web/lib/query/editQuery';

test.each([
  ['3/5', 3, 5, true],
  ['-/5', 0, 5, true],
  ['2/-', 2, 23, false],
  ['-', 0, 23, false],
])('the score %s is %d of %d', (score, detected, total, isKnown) => {
  expect(readScore(score)).toEqual({ detected, total, isKnown });
});

test('a URL is shortened to 42 characters', () => {
  expect(shortenUrl('x'.repeat(42))).toBe('x'.repeat(42));
  expect(shortenUrl('x'.repeat(43))).toBe(`${'x'.repeat(41)}…`);
});

test('families come first, without their prefix, and search as they are', () => {
  expect(tagChips(['pdf', 'family:emotet'])).toEqual([
    { label: 'emotet', isFamily: true, query: 'family:emotet' },
    { label: 'pdf', isFamily: false, query: 'tag:pdf' },
  ]);
});

test('a shell reads the cURL command back as it was meant', () => {
  const command = curlCommand('http://localhost/a?b&c', "k'$HOME").replace('curl', "printf '%s\\n'");
  expect(execFileSync('sh', ['-c', command], { encoding: 'utf8' })).toBe(
    "-X\nGET\nhttp://localhost/a?b&c\n-H\nAuthorization: Token k'$HOME\n",
  );
});

test.each([
  ['a\u202Efdp.exe', 'a[U+202E]fdp.exe'],
  ['a\nb\u200B\u2800.js', 'a[U+000A]b[U+200B][U+2800].js'],
  ['счёт №7 請求書.pdf', 'счёт №7 請求書.pdf'],
])('invisible characters of %j are revealed', (name, shown) => {
  expect(revealInvisible(name)).toBe(shown);
});

test.each([
  ['a.pdf.exe', ['a.pdf', '.exe']],
  ['a.settingcontent-ms', ['a', '.settingcontent-ms']],
  ['.profile', ['.profile', '']],
  ['README', ['README', '']],
])('%s splits at its last dot', (name, parts) => {
  expect(splitExtension(name)).toEqual(parts);
});

describe('the upload filter', () => {
  const file = { name: 'A.EXE', type: 'application/x-msdownload', size: 2048 };

  test.each([
    { accept: [] },
    { accept: ['.exe'] },
    { accept: ['application/*'], minBytes: 2048, maxBytes: 2048 },
  ])('passes a file under %j', (limits) => {
    expect(findRefusal([file], limits)).toBeNull();
  });

  test.each([
    [[file, file], {}, 'one file at a time'],
    [[file], { accept: ['.pdf', 'image/*'] }, '(.pdf, image/*)'],
    [[file], { maxBytes: 1024 }, 'is 2 KiB, and an upload can be at most 1 KiB'],
    [[file], { minBytes: 4096 }, 'at least 4 KiB'],
  ])('names what is wrong, case %#', (files, limits, reason) => {
    expect(findRefusal(files, { accept: [], ...limits })).toContain(reason);
  });
});

test.each([
  ['', 'date_after:2025-02-03'],
  ['tag:pdf ', 'tag:pdf date_after:2025-02-03'],
  ['Date_After: 2020-01-01 tag:pdf', 'date_after:2025-02-03 tag:pdf'],
  ['date_after: tag:pdf', 'date_after:2025-02-03 tag:pdf'],
])('a picked day goes into %j once', (query, expected) => {
  expect(withDay(query, 'date_after', '2025-02-03')).toBe(expected);
  expect(readDay(expected, 'date_after')).toBe('2025-02-03');
});
