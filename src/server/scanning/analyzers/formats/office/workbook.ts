// The records at the start of an .xls file's Workbook stream (MS-XLS).
import { MIB } from '../../../../../contract/limits';
import type { Script } from '../../../../../contract/schemas/analysis';
import type { CompoundStream } from '../compound';

export const SHEET_MACRO_HEADING = "' Excel 4.0 macro sheet";

const RECORD = { end: 0x0a, name: 0x18, password: 0x2f, sheet: 0x85 };
const MACRO_SHEET = 1;
const IS_BUILT_IN_NAME = 0x20;
const BUILT_IN_NAMES: Record<number, string> = { 1: 'Auto_Open', 2: 'Auto_Close' };
const MAX_GLOBALS_BYTES = 8 * MIB;

/** Its first byte says whether the characters take one byte or two. */
const textOf = (bytes: Buffer, length = 0): string =>
  (bytes[0] ?? 0) & 1
    ? bytes.toString('utf16le', 1, 1 + 2 * length)
    : bytes.toString('latin1', 1, 1 + length);

function definedName(record: Buffer): string {
  const name = textOf(record.subarray(14), record[3]);
  return (record[0] ?? 0) & IS_BUILT_IN_NAME ? (BUILT_IN_NAMES[name.charCodeAt(0)] ?? '') : name;
}

/** Formulas are stored compiled, so a macro sheet shows only whether it is hidden and what starts it. */
export function readWorkbook(stream: CompoundStream): { isEncrypted: boolean; macroSheets: Script[] } {
  const bytes = stream.read(MAX_GLOBALS_BYTES);
  const sheets: Buffer[] = [];
  const starts = new Set<string>();
  for (let at = 0; at + 4 <= bytes.length && bytes.readUInt16LE(at) !== RECORD.end;) {
    const id = bytes.readUInt16LE(at);
    const record = bytes.subarray(at + 4, (at += 4 + bytes.readUInt16LE(at + 2)));
    if (id === RECORD.password) return { isEncrypted: true, macroSheets: [] };
    if (id === RECORD.sheet && record[5] === MACRO_SHEET) sheets.push(record);
    const start = id === RECORD.name && /^auto_(open|close)/i.exec(definedName(record));
    if (start) starts.add(`' Started by ${start[0]}`);
  }
  const macroSheets = sheets.map((record) => ({
    name: textOf(record.subarray(7), record[6]),
    source: [
      `${SHEET_MACRO_HEADING}${(record[4] ?? 0) & 3 ? ', hidden' : ''}`,
      ...starts,
      "' Its formulas are not decoded",
    ].join('\n'),
  }));
  return { isEncrypted: false, macroSheets };
}
