import { Budget } from '../../../../src/server/scanning/analyzers/formats/budget';
import { decompressVba } from '../../../../src/server/scanning/analyzers/formats/office/vbaCompression';
import { analysisOf, contentsOf } from '../../../support/samples/analysisOf';
import { join, noise } from '../../../support/samples/bytes';
import { compoundFile } from '../../../support/samples/compound';
import {
  DOWNLOAD_LINES,
  macro,
  newerDocument,
  olderDocument,
  olderPresentation,
  olderWorkbook,
  packaged,
  packageStreams,
  rtfFile,
  vbaStreams,
} from '../../../support/samples/office';

const macros = macro('AutoOpen', ...DOWNLOAD_LINES);

test.each([
  ['.doc', olderDocument({ macros })],
  ['.xls', olderWorkbook({ macros })],
  ['.ppt', olderPresentation(macros)],
  ['.docm whose project is renamed', newerDocument({ macros })],
])('a %s shows its macros, and the URL that they put together', async (_, bytes) => {
  const { office, indicators } = await analysisOf(bytes);
  expect(office.macros).toEqual([{ name: 'Module1', source: macros.Module1.replaceAll('\r', '') }]);
  expect(indicators).toContainEqual({ kind: 'url', value: 'https://files.example.org/invoice.txt' });
});

test('compressed source copies from what came before', () => {
  // Three literals, then a token for "3 back, 9 long".
  expect(decompressVba(join('\x01\x05\xb0\x08abc\x06\x20'), new Budget()).toString()).toBe('abcabcabcabc');
});

test('a macro is read in its project’s code page', async () => {
  const file = compoundFile(vbaStreams({ Module1: join("' \xd1\xf7\xb8\xf2") }, '', 1251));
  expect((await analysisOf(file)).office.macros[0].source).toBe("' Счёт");
});

test('a macro sheet shows its formulas and what starts them', async () => {
  const [sheet] = (await analysisOf(newerDocument({ formulas: ['ALERT("Hello")'] }))).office.macros;
  expect(sheet.source).toContain('_xlnm.Auto_Open: Macro1!$A$1\n=ALERT("Hello")');
});

test('what a document fetches is listed', async () => {
  const target = 'https://files.example.org/a.dotm';
  const { office } = await analysisOf(newerDocument({ external: { attachedTemplate: target } }));
  expect(office).toEqual({ macros: [], references: [{ kind: 'attachedTemplate', target }] });
});

const attached = noise(9000);
test.each([
  ['.doc', olderDocument({ streams: packageStreams('invoice.exe', attached) })],
  ['RTF with noise among its digits', rtfFile({ object: packaged('invoice.exe', attached) })],
])('a file embedded in a %s comes out whole', async (_, bytes) => {
  const { parts, gaps } = await contentsOf(bytes);
  expect(parts['invoice.exe'].equals(attached)).toBe(true);
  expect(gaps).toEqual([]);
});

test.each([
  ['.doc', olderDocument({ isEncrypted: true })],
  ['.xls', olderWorkbook({ isEncrypted: true })],
  ['.docx', compoundFile({ EncryptionInfo: noise(200), EncryptedPackage: noise(5000) })],
])('an encrypted %s is a gap, and does not pass for one without macros', async (_, bytes) => {
  expect((await contentsOf(bytes)).gaps).toMatchObject([{ reason: expect.stringContaining('is encrypted') }]);
  expect((await analysisOf(bytes)).office).toBeUndefined();
});

test('macros that cannot be read are a gap', async () => {
  const { gaps } = await contentsOf(olderDocument({ streams: { 'Macros/VBA/dir': '\x01\0\0\0\0' } }));
  expect(gaps).toMatchObject([{ reason: expect.stringContaining('list of macro modules is damaged') }]);
});
