import fc from 'fast-check';
import { ALL_ANALYZERS } from '../../../../src/server/scanning/analyzers/analyzers';
import { Source } from '../../../../src/server/scanning/analyzers/source';
import { useScanner } from '../../../support/scanning';
import { analysisOf } from '../../../support/samples/analysisOf';
import { join, noise } from '../../../support/samples/bytes';
import { elfFile } from '../../../support/samples/elf';
import { mutated } from '../../../support/samples/mutated';
import {
  activeMime,
  DOWNLOAD_LINES,
  macro,
  newerDocument,
  olderDocument,
  olderPresentation,
  olderWorkbook,
  packaged,
  packageStreams,
  rtfFile,
} from '../../../support/samples/office';
import { objectStream, pdfFile, rawStream, scriptedForm } from '../../../support/samples/pdf';
import { peFile } from '../../../support/samples/pe';
import { phishingMail, phishingOutlookMail, richOutlookMail } from '../../../support/samples/phishing';
import { shortcutFile } from '../../../support/samples/shortcut';

const RUNS = Number(process.env.FUZZ_RUNS ?? 300);
const macros = macro('AutoOpen', ...DOWNLOAD_LINES);
const filtered = ['/LZW /DecodeParms << /Predictor 15 /Columns 4 >>', '/RL', '/A85', '/AHx'].map((filter) =>
  rawStream(noise(60), `/Filter ${filter}`),
);

const SEEDS = {
  pe: peFile({ exports: ['Start'], version: { CompanyName: 'Example' }, overlay: 'end' }),
  elf: elfFile(),
  doc: olderDocument({ macros, streams: packageStreams('a.txt', noise(50)) }),
  xls: olderWorkbook({ macros, macroSheet: 'hidden' }),
  ppt: olderPresentation(macros),
  xlsm: newerDocument({ macros, formulas: ['HALT()'], external: { hyperlink: 'https://example.org/' } }),
  rtf: rtfFile({ template: 'https://example.org/', object: packaged('a.txt', noise(50)) }),
  form: scriptedForm(),
  pdf: pdfFile({ objects: [objectStream({ 20: '<< /S /URI /URI (a) /Next 20 0 R >>' }), ...filtered] }),
  lnk: shortcutFile({ args: '/c echo hello', icon: 'a.pdf' }),
  eml: phishingMail(),
  msg: phishingOutlookMail(),
  'rich msg': richOutlookMail(),
  mso: activeMime(olderDocument({ macros })),
};

/** A parser may refuse a file. It may not trip over itself, which a TypeError or a full stack would show. */
async function expectNoFault(bytes: Buffer) {
  for (const analyzer of ALL_ANALYZERS) {
    try {
      Array.from((await analyzer.read(Source.of(bytes)))?.parts?.() ?? []);
    } catch (error) {
      expect(`${error}`).not.toMatch(/^TypeError|call stack|Invalid (array|string|typed array) length/);
    }
  }
  const isUnfitForJson = (_, value) =>
    typeof value === 'number' && !Number.isFinite(value) ? 'NOT FINITE' : value;
  expect(JSON.stringify(await analysisOf(bytes), isUnfitForJson)).not.toContain('NOT FINITE');
}

test.each(Object.entries(SEEDS))('cut and mutated copies of a %s file are survived', (_, seed) =>
  fc.assert(fc.asyncProperty(mutated(seed), expectNoFault), { seed: 5, numRuns: RUNS, endOnFailure: true }),
);

// Work that grew with the square of the length would take minutes on each of these, and the scan process would be ended.
const { scanner, sample } = useScanner({ processes: 1, timeLimitMs: 50_000 });
const MAIL = 'From: a@example.org\nContent-Type: text/html\n';
test.each([
  ['', 'a.'],
  ['', 'http://a.b/)'],
  ['', 'a\0'],
  ['%PDF-', '1 0 obj ('],
  ['%PDF-', '1 0 obj << /JS 1 0 R >> stream\n'],
  ['%PDF-', '1 0 obj << /A 1 0 R /JS 1 0 R /Next 1 0 R >>\n'],
  ['{\\rtf1', '\\objdata{'],
  ['{\\rtf1', '{\\*\\template '],
  [`${MAIL}\n`, '<b>'],
  [`${MAIL}\n`, '<a href=x>.'],
  [`${MAIL}Authentication-Results: `, '('],
])('%j followed by a megabyte of %j is survived', async (start, unit) => {
  const { path } = sample(join(start, Buffer.alloc(2 ** 20, unit)));
  expect((await scanner.runJob('analyzeFile', path)).entropy.blocks).toHaveLength(256);
});
