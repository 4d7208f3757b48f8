import { analysisOf } from '../../../support/samples/analysisOf';
import { join, noise, utf16 } from '../../../support/samples/bytes';

const indicatorsIn = async (bytes) =>
  (await analysisOf(bytes)).indicators.map(({ kind, value }) => `${kind} ${value}`);

describe('indicators', () => {
  test.each([
    [
      '(see HTTPS://Files.Example.org/A_(b)/Setup.EXE?k=Zx&amp;l=1).',
      ['url https://Files.Example.org/A_(b)/Setup.EXE?k=Zx&l=1', 'domain files.example.org'],
    ],
    [
      'http://bank.example.com@0xcb007109/a',
      ['url http://bank.example.com@0xcb007109/a', 'domain bank.example.com', 'ip 203.0.113.9'],
    ],
    ['http://[2001:db8::1]:8080/', ['url http://[2001:db8::1]:8080/', 'ip 2001:db8::1']],
    ['call c2.example.net or 198.51.100.7:443.', ['domain c2.example.net', 'ip 198.51.100.7']],
    ['write to Ana.Lee@Example.org.', ['domain example.org', 'email ana.lee@example.org']],
  ])('in %s', async (text, expected) => {
    expect(await indicatorsIn(text)).toEqual(expected);
  });

  test.each([
    'setup.py libc.so.6 README.md System.Net kernel32.dll user.name logger.info("x")',
    'Version=4.0.30319.1 version="1.2.3.4" 6.0.0.0 1.3.6.1.4.1.311 300.1.1.1',
    'xmlns="http://schemas.microsoft.com/SMI/2005" http://www.w3.org/2000/svg http://%s/%d',
  ])('none in %s', async (text) => {
    expect(await indicatorsIn(text)).toEqual([]);
  });

  test.each([
    ['a Windows program', join('name\0', utf16('c2.example.net\0'))],
    ['UTF-16 text', utf16('c2.example.net')],
    ['big-endian UTF-16 text', utf16('\ufeffc2.example.net').swap16()],
  ])('are found in the wide strings of %s', async (_, bytes) => {
    expect(await indicatorsIn(bytes)).toEqual(['domain c2.example.net']);
  });

  test('stop at 200 of a kind, and say so', async () => {
    const { indicators, notes } = await analysisOf(
      Array.from({ length: 300 }, (_, n) => `host${n}.example.org`).join(' '),
    );
    expect(indicators).toHaveLength(200);
    expect(notes).toEqual(['Only the first 200 indicators of each kind are listed.']);
  });
});

test('strings come in the file’s order, with their offsets', async () => {
  expect((await analysisOf(join('\x01short\x01narrow text\0', utf16('wide text\0')))).strings).toEqual([
    { offset: 7, encoding: 'ascii', text: 'narrow text' },
    { offset: 19, encoding: 'utf-16', text: 'wide text' },
  ]);
});

test('entropy tells empty, regular and random stretches apart', async () => {
  const { entropy } = await analysisOf(join(Buffer.alloc(1024), Buffer.alloc(1024, 'abcd'), noise(1100)));
  expect(entropy.block_bytes).toBe(1024);
  expect(entropy.blocks).toEqual([0, 2, expect.closeTo(7.8, 0.8), expect.closeTo(7.8, 0.8)]);
  expect((await analysisOf('')).entropy).toMatchObject({ overall: 0, blocks: [] });
});

test('of a large file, the notes say how much was searched', async () => {
  const { notes, strings } = await analysisOf(
    Buffer.alloc(17 * 2 ** 20, 'a line\n\0\0\0\0\0\0\0\0\0\0\0\0\0'.padEnd(1000, '\x01')),
  );
  expect(strings).toHaveLength(10_000);
  expect(notes).toEqual([
    'Strings and indicators come from the first 16 MiB of the file.',
    'Only the first 10,000 strings are listed.',
  ]);
});
