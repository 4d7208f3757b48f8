import type { PeFile } from './file';
import ORDINAL_NAMES from './ordinals.json';

const DESCRIPTOR_BYTES = 20;
const MAX_ENTRIES = 16_384;
const LIBRARY_NAME = /^[ !#-)+-;=@-{}~]+$/;
const FUNCTION_NAME = /^[ -~]+$/;

export interface PeImport {
  library: string;
  functions: string[];
}

// Every imphash tool names the ordinals of these libraries, so the names are part of the hash.
const ORDINALS_BY_LIBRARY = new Map<string, Record<string, string>>([
  ['oleaut32.dll', ORDINAL_NAMES.oleaut32],
  ['ws2_32.dll', ORDINAL_NAMES.winsock],
  ['wsock32.dll', ORDINAL_NAMES.winsock],
]);

function functionName(pe: PeFile, library: string, thunk: Buffer): string {
  const isOrdinal = thunk.readInt8(thunk.length - 1) < 0;
  if (!isOrdinal) return pe.text(thunk.readUInt32LE() + 2);
  const ordinal = thunk.readUInt16LE();
  return ORDINALS_BY_LIBRARY.get(library.toLowerCase())?.[ordinal] ?? `ord${ordinal}`;
}

export function readImports(pe: PeFile): PeImport[] {
  const directory = pe.directory('imports');
  if (!directory) return [];
  const imports: PeImport[] = [];
  let budget = MAX_ENTRIES;
  for (const descriptor of pe.walk(directory.address, DESCRIPTOR_BYTES)) {
    const nameAddress = descriptor.readUInt32LE(12);
    if (!nameAddress || budget-- <= 0) break;
    const library = pe.text(nameAddress);
    if (!LIBRARY_NAME.test(library)) continue;
    const lookupTable = descriptor.readUInt32LE(0);
    const table = lookupTable && pe.offsetOf(lookupTable) >= 0 ? lookupTable : descriptor.readUInt32LE(16);
    const functions: string[] = [];
    for (const thunk of pe.walk(table, pe.is64 ? 8 : 4)) {
      if (!thunk.some(Boolean) || budget-- <= 0) break;
      const name = functionName(pe, library, thunk);
      if (FUNCTION_NAME.test(name)) functions.push(name);
    }
    if (functions.length) imports.push({ library, functions });
  }
  return imports;
}
