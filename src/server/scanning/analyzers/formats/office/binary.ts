// Office files from before 2007, and the objects that any document embeds: all are compound files.
import type { Script } from '../../../../../contract/schemas/analysis';
import { Source } from '../../source';
import type { Budget } from '../budget';
import { isCompound, readCompound, type CompoundStream } from '../compound';
import { readVba } from './vba';
import { readWorkbook } from './workbook';

const WORD_IS_ENCRYPTED = { at: 11, bit: 1 };
const POWERPOINT_ENCRYPTED_TOKEN = Buffer.from('dfc4d1f3', 'hex');
const POWERPOINT_RECORD = { headerBytes: 8, storage: 0x1011, isCompressed: 0x10 };
const WORKBOOK = /^(Workbook|Book)$/i;

export interface BinaryDocument {
  /** With those of the compound files that a presentation holds. */
  streams: CompoundStream[];
  macros: Script[];
  isEncrypted: boolean;
}

/** A presentation keeps its macros and each embedded object as a deflated compound file, in a record of its own. */
function* presentationStreams(document: CompoundStream, budget: Budget): Generator<CompoundStream> {
  budget.spend(document.size);
  const bytes = document.read();
  for (let at = 0; at + POWERPOINT_RECORD.headerBytes <= bytes.length;) {
    const start = at;
    at += POWERPOINT_RECORD.headerBytes + bytes.readUInt32LE(at + 4);
    if (bytes.readUInt16LE(start + 2) !== POWERPOINT_RECORD.storage) continue;
    const body = bytes.subarray(start + POWERPOINT_RECORD.headerBytes, at);
    const isCompressed = bytes.readUInt16LE(start) & POWERPOINT_RECORD.isCompressed;
    const inner = Source.of(isCompressed ? budget.inflate(body.subarray(4)) : body);
    for (const stream of isCompound(inner) ? readCompound(inner) : []) {
      yield { ...stream, folder: `${document.folder}${start}/${stream.folder}` };
    }
  }
}

function marksEncryption(stream: CompoundStream): boolean {
  const name = stream.name.toLowerCase();
  if (name === 'worddocument')
    return Boolean((stream.read(16)[WORD_IS_ENCRYPTED.at] ?? 0) & WORD_IS_ENCRYPTED.bit);
  if (name === 'current user') return stream.read(16).subarray(12).equals(POWERPOINT_ENCRYPTED_TOKEN);
  return name === 'encryptedpackage' || name.endsWith('drmcontent');
}

export function readBinaryDocument(outer: CompoundStream[], budget: Budget): BinaryDocument {
  const workbooks = outer
    .filter(({ name }) => WORKBOOK.test(name))
    .map((stream) => (budget.spend(stream.size), readWorkbook(stream)));
  const isEncrypted = outer.some(marksEncryption) || workbooks.some((workbook) => workbook.isEncrypted);
  const presentations = isEncrypted ? [] : outer.filter(({ name }) => /^PowerPoint Document$/i.test(name));
  const streams = [...outer, ...presentations.flatMap((stream) => [...presentationStreams(stream, budget)])];
  const macros = [...readVba(streams, budget), ...workbooks.flatMap(({ macroSheets }) => macroSheets)];
  return { streams, macros, isEncrypted };
}
