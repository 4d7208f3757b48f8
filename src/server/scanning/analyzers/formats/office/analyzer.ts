import type { Analyzer, Reading } from '../../analyzer';
import { attempt } from '../../attempt';
import type { Source } from '../../source';
import { Budget } from '../budget';
import { isCompound, readCompound } from '../compound';
import { isOutlookMessage } from '../mail/outlook';
import { deflatedObjects, isActiveMime, readActiveMime } from './activeMime';
import { readBinaryDocument } from './binary';
import { isEmbedding } from './embedded';
import { readOpenXml } from './openXml';
import { readPackage } from './package';
import { officeReading } from './reading';

const OFFICE_STREAM =
  /^(WordDocument|Workbook|Book|PowerPoint Document|VisioDocument|EncryptedPackage|dir)$/i;

function readOlder(source: Source, budget: Budget): Reading | null {
  const own = isCompound(source) ? readCompound(source) : readActiveMime(source, budget);
  const outer = [...own, ...deflatedObjects(own, budget)];
  const isDeflated = isActiveMime(source) || outer.length > own.length;
  const isOffice =
    isDeflated || outer.some((stream) => OFFICE_STREAM.test(stream.name) || isEmbedding(stream));
  if (!isOffice || isOutlookMessage(outer)) return null;
  const { streams, macros, isEncrypted } = readBinaryDocument(outer, budget);
  const reading = officeReading({ macros, references: [] }, streams, budget);
  // With nothing to show, an encrypted file must not read as one that has no macros.
  return { ...reading, isEncrypted, ...(isEncrypted && macros.length === 0 && { view: {} }) };
}

async function readNewer(source: Source, budget: Budget): Promise<Reading | null> {
  // A zip that does not open is the unpacker's to report.
  const parts = await attempt(() => readPackage(source, budget));
  return parts?.length ? officeReading(await readOpenXml(parts, budget), [], budget) : null;
}

export const officeAnalyzer: Analyzer = {
  noun: 'Office document',
  read(source) {
    if (isCompound(source) || isActiveMime(source)) return readOlder(source, new Budget());
    return source.startsWith('PK') ? readNewer(source, new Budget()) : null;
  },
};
