import { messageOf } from '../../platform/errors';
import type { Analyzer, Reading } from './analyzer';
import { elfAnalyzer } from './formats/elf/analyzer';
import { mailAnalyzer } from './formats/mail/analyzer';
import { officeAnalyzer } from './formats/office/analyzer';
import { rtfAnalyzer } from './formats/office/rtf';
import { pdfAnalyzer } from './formats/pdf/analyzer';
import { peAnalyzer } from './formats/pe/analyzer';
import { shortcutAnalyzer } from './formats/shortcut/analyzer';
import type { Source } from './source';

/** Formats with content that engines cannot see until it is decoded. */
export const DOCUMENT_ANALYZERS = [officeAnalyzer, rtfAnalyzer, pdfAnalyzer, shortcutAnalyzer];
/** Formats that hide text. A mail's parts are left to the unpacker. */
export const TEXT_ANALYZERS = [...DOCUMENT_ANALYZERS, mailAnalyzer];
export const ALL_ANALYZERS = [...TEXT_ANALYZERS, peAnalyzer, elfAnalyzer];

export type Outcome = Reading & { noun: string; failure?: string };

/** A read past a buffer's end is how a parser meets a file that is cut short, and Node's words for it help nobody. */
export const reasonOf = (error: unknown): string =>
  /^ERR_(OUT_OF_RANGE|BUFFER_OUT_OF_BOUNDS)$/.test((error as NodeJS.ErrnoException).code ?? '')
    ? 'It is cut short or damaged.'
    : messageOf(error);

/** Every analyzer has its turn, since a file can be of two formats at once. None can stop another. */
export async function runAnalyzers(analyzers: Analyzer[], source: Source): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const analyzer of analyzers) {
    const { noun } = analyzer;
    try {
      const reading = await analyzer.read(source);
      if (reading) outcomes.push({ ...reading, noun });
    } catch (error) {
      outcomes.push({ view: {}, noun, failure: reasonOf(error) });
    }
  }
  return outcomes;
}

/** In words, what keeps a file's content from view. */
export function obstacleOf({ noun, failure, isEncrypted }: Outcome): string | null {
  if (isEncrypted) return `This ${noun} is encrypted, so its content could not be read.`;
  return failure ? `This ${noun} could not be read through. ${failure}` : null;
}
