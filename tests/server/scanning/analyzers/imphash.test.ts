import { createHash } from 'node:crypto';
import { factsOf } from '../../../support/samples/factsOf';
import { peFile } from '../../../support/samples/pe';

test.each([false, true])('a program has its imphash and link time (64-bit: %s)', async (is64) => {
  const imports = { 'KERNEL32.dll': ['Sleep', 7], 'WS2_32.dll': [115], 'tool.exe': ['Start'] };
  const names = 'kernel32.sleep,kernel32.ord7,ws2_32.wsastartup,tool.exe.start';
  expect(await factsOf(peFile({ imports, is64 }))).toMatchObject({
    fileType: 'Windows executable',
    creationTime: '2024-03-01T12:00:00.000Z',
    imphash: createHash('md5').update(names).digest('hex'),
  });
});

test('a library with no imports has no imphash', async () => {
  expect(await factsOf(peFile({ imports: {}, isDll: true }))).toMatchObject({
    fileType: 'Windows DLL',
    imphash: null,
  });
});

test('headers that are cut short cost only their own fields', async () => {
  const facts = await factsOf(peFile().subarray(0, 80));
  expect(facts).toMatchObject({ imphash: null, creationTime: null, ssdeep: expect.stringMatching(/^3:/) });
});
