import { KIB } from '../../../../../contract/limits';
import type { Field, PdfAction, PdfAnalysis } from '../../../../../contract/schemas/analysis';
import { decodedPart, toFields, type Analyzer, type DocumentPart } from '../../analyzer';
import { Budget } from '../budget';
import { readActions } from './actions';
import { PdfFile } from './file';
import { PdfDictionary } from './syntax';
import { fileNameOf, textOf } from './text';

const INFO_KEYS = ['Title', 'Author', 'Creator', 'Producer'];

/** The streams of embedded files, with their names. */
function attachmentsOf(pdf: PdfFile): Map<PdfDictionary, string> {
  const unnamed = pdf.dictionaries.filter((one) => pdf.name(one, 'Type') === 'EmbeddedFile');
  const names = new Map(unnamed.map((stream) => [stream, 'attachment']));
  for (const file of pdf.dictionaries.filter((one) => one.has('EF'))) {
    for (const stream of ['F', 'UF'].map((key) => pdf.get(pdf.get(file, 'EF'), key))) {
      if (stream instanceof PdfDictionary) names.set(stream, fileNameOf(pdf, file) || 'attachment');
    }
  }
  return names;
}

function headerOf(pdf: PdfFile, version: string): Field[] {
  const info = pdf.get(
    pdf.dictionaries.findLast((one) => one.has('Info') && one.has('Root')),
    'Info',
  );
  return toFields({
    Version: version,
    Objects: pdf.objectCount,
    ...Object.fromEntries(INFO_KEYS.map((key) => [key, textOf(pdf, pdf.get(info, key))])),
    Form: pdf.dictionaries.some((one) => one.has('XFA'))
      ? 'XFA, whose scripts are scanned but not listed'
      : null,
    Attachments: [...attachmentsOf(pdf).values()].join(', '),
  });
}

const isScript = ({ type }: PdfAction): boolean => type === 'JavaScript';

function viewOf(header: Field[], found: PdfAction[]): PdfAnalysis {
  const scripts: PdfAnalysis['scripts'] = [];
  const actions = found.map((action) => {
    if (!isScript(action) || !action.target) return action;
    const name = `Script ${scripts.length + 1}`;
    scripts.push({ name, source: action.target });
    return { ...action, target: name };
  });
  return { header, actions, scripts };
}

const lineOf = (action: PdfAction): string =>
  `${action.is_automatic ? 'automatic' : 'manual'} ${action.type}: ` +
  (isScript(action) ? action.target : action.target.replace(/\s+/g, ' '));

function* partsOf(pdf: PdfFile, lines: string[]): Generator<DocumentPart> {
  yield* decodedPart('actions', lines);
  if (pdf.isEncrypted) return;
  const attachments = attachmentsOf(pdf);
  for (const [stream, path] of attachments) yield { path, bytes: pdf.stream(stream), isAttachment: true };
  // The pixels of a picture stay as they are, as in a PNG file. A scanned book would inflate to gigabytes.
  const isPicture = (one: PdfDictionary): boolean =>
    pdf.name(one, 'Subtype') === 'Image' || (one.has('Width') && one.has('Height'));
  const encoded = pdf.dictionaries.filter(
    (one) => one.streamAt && one.has('Filter') && !isPicture(one) && !attachments.has(one),
  );
  yield* decodedPart(
    'streams',
    encoded.map((one) => pdf.stream(one)),
  );
  if (pdf.failure) throw new Error(pdf.failure);
}

export const pdfAnalyzer: Analyzer = {
  noun: 'PDF',
  read(source) {
    // Viewers look this far for the signature.
    const signature = /%PDF-([\d.]{0,3})/.exec(source.read(0, KIB).toString('latin1'));
    if (!signature) return null;
    new Budget().spend(source.size);
    const pdf = new PdfFile(source.read(0, source.size));
    if (pdf.objectCount === 0) return null;
    const actions = readActions(pdf);
    const lines = actions.map(lineOf);
    return {
      view: { pdf: viewOf(headerOf(pdf, signature[1] ?? ''), actions) },
      texts: lines,
      isEncrypted: pdf.isEncrypted,
      parts: () => partsOf(pdf, lines),
    };
  },
};
