import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { factsOf } from '../../support/samples/factsOf';
import { peFile } from '../../support/samples/pe';
import { withSaved } from '../../support/samples/withSaved';

const PACKED = '/usr/share/clamav-testfiles';
const ORDINALS = Array.from({ length: 520 }, (_, index) => index + 1);
const RULE = 'import "pe" import "console" rule show { condition: console.log(pe.imphash()) and false }';

const yaraImphash = (bytes) =>
  withSaved(bytes, (path) =>
    withSaved(RULE, (rule) => execFileSync('yara', [rule, path], { encoding: 'utf8' }).trim()),
  );

test.each([
  ...readdirSync(PACKED)
    .filter((name) => name.endsWith('.exe'))
    .map((name) => [name, readFileSync(`${PACKED}/${name}`)]),
  [
    'ordinals',
    peFile({ imports: { 'OLEAUT32.dll': ORDINALS, 'wsock32.dll': ORDINALS, 'x.ocx': [3] }, is64: true }),
  ],
])('the imphash of %s equals YARA’s', async (_, bytes) => {
  expect((await factsOf(bytes)).imphash).toBe(await yaraImphash(bytes));
});

test('a position-independent program is an executable, and a library is not', async () => {
  const libc = /=> (\S+libc\.so\S*)/.exec(execFileSync('ldd', ['/bin/ls'], { encoding: 'utf8' }))[1];
  expect((await factsOf(readFileSync('/bin/ls'))).fileType).toBe('ELF executable');
  expect((await factsOf(readFileSync(realpathSync(libc)))).fileType).toBe('ELF shared library');
});
