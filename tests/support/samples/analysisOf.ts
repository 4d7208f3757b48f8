import { analyzeSource } from '../../../src/server/scanning/analyzers/analysis';
import { openDocument } from '../../../src/server/scanning/analyzers/contents';
import { Source } from '../../../src/server/scanning/analyzers/source';

export const analysisOf = (bytes: Buffer | string) => analyzeSource(Source.of(Buffer.from(bytes)));

/** A document's gaps, and its parts by name. */
export async function contentsOf(bytes: Buffer) {
  const { parts, gaps } = await openDocument(Source.of(bytes));
  return { gaps, parts: Object.fromEntries(parts.map((part) => [part.path, part.bytes])) };
}

export const byName = (fields) => Object.fromEntries(fields.map(({ name, value }) => [name, value]));
