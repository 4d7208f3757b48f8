import type { PeFile } from './file';

const DIRECTORY_BYTES = 40;
const MAX_EXPORTS = 16_384;

/** By name, or as `#12` where a function has only its ordinal. */
export function readExports(pe: PeFile): string[] {
  const directory = pe.directory('exports');
  const [table] = directory ? pe.rows(directory.address, DIRECTORY_BYTES, 1) : [];
  if (!table) return [];
  const list = (addressAt: number, rowBytes: number, countAt: number): number[] =>
    pe
      .rows(table.readUInt32LE(addressAt), rowBytes, Math.min(table.readUInt32LE(countAt), MAX_EXPORTS))
      .map((row) => row.readUIntLE(0, rowBytes));
  const named = new Set(list(36, 2, 24));
  const firstOrdinal = table.readUInt32LE(16);
  return [
    ...list(32, 4, 24).map((address) => pe.text(address)),
    ...list(28, 4, 20).flatMap((address, index) =>
      address && !named.has(index) ? `#${firstOrdinal + index}` : [],
    ),
  ].filter(Boolean);
}
