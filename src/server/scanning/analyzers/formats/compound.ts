// Microsoft's compound file (MS-CFB): a small FAT file system inside .doc, .xls, .msg and vbaProject.bin.
import { MIB } from '../../../../contract/limits';
import { Source } from '../source';
import { wideText } from './cursor';

const HEADER_TABLE = { at: 76, entries: 109 };
const LAST_REGULAR_SECTOR = 0xfffffffa;
const MINI_SECTOR_BYTES = 64;
const MINI_STREAM_CUTOFF = 4096;
const ENTRY_BYTES = 128;
const ENTRY_TYPE = { storage: 1, stream: 2 };
const MAX_TABLE_BYTES = 64 * MIB;
const MAX_DEPTH = 32;

export interface CompoundStream {
  /** The storages above it, each followed by a slash; empty at the root. */
  folder: string;
  name: string;
  size: number;
  /** Many streams may share one chain, so a reader of several counts their sizes against a budget. */
  read(maxBytes?: number): Buffer;
}

interface Volume {
  sector(index: number): Buffer;
  next(index: number): number;
}

export const isCompound = (source: Source): boolean => source.startsWith('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1');

const numberAt = (table: Buffer, index: number): number =>
  index * 4 + 4 <= table.length ? table.readUInt32LE(index * 4) : Infinity;

function readChain(volume: Volume, start: number, maxBytes = MAX_TABLE_BYTES): Buffer {
  const sectors = new Map<number, Buffer>();
  let length = 0;
  for (
    let at = start;
    at <= LAST_REGULAR_SECTOR && length < maxBytes && !sectors.has(at);
    at = volume.next(at)
  ) {
    const sector = volume.sector(at);
    if (!sector.length) break;
    sectors.set(at, sector);
    length += sector.length;
  }
  return Buffer.concat([...sectors.values()], Math.min(length, maxBytes));
}

function mainVolume(source: Source, header: Buffer): Volume {
  const sectorBytes = header.readUInt16LE(30) === 12 ? 4096 : 512;
  const perSector = sectorBytes / 4;
  const sector = (index: number): Buffer => source.read((index + 1) * sectorBytes, sectorBytes);
  // The list of the allocation table's sectors starts in the header. Each further piece ends with the place of the next.
  const pieces = [header.subarray(HEADER_TABLE.at, HEADER_TABLE.at + HEADER_TABLE.entries * 4)];
  const piecesNeeded = source.size / sectorBytes / perSector / (perSector - 1);
  for (let at = header.readUInt32LE(68); at <= LAST_REGULAR_SECTOR && pieces.length <= piecesNeeded + 1;) {
    pieces.push(sector(at).subarray(0, -4));
    at = numberAt(sector(at), perSector - 1);
  }
  const tableSectors = Buffer.concat(pieces);
  const next = (index: number): number =>
    numberAt(sector(numberAt(tableSectors, Math.floor(index / perSector))), index % perSector);
  return { sector, next };
}

/** Every stream that the directory's tree reaches. A loop in a chain or in the tree ends it. */
export function readCompound(source: Source): CompoundStream[] {
  const header = source.read(0, 512);
  const main = mainVolume(source, header);
  const entries = Source.of(readChain(main, header.readUInt32LE(48))).rows(0, ENTRY_BYTES, Infinity);
  const [root] = entries;
  if (!root) throw new Error('Its directory is missing.');
  const miniTable = readChain(main, header.readUInt32LE(60));
  const miniStream = Source.of(readChain(main, root.readUInt32LE(116)));
  const mini: Volume = {
    sector: (index) => miniStream.read(index * MINI_SECTOR_BYTES, MINI_SECTOR_BYTES),
    next: (index) => numberAt(miniTable, index),
  };

  const streams: CompoundStream[] = [];
  const folders = new Map<number, string[]>([[root.readUInt32LE(76), []]]);
  const visit = (id: number, path: string[]): void => void (folders.has(id) || folders.set(id, path));
  for (const [id, path] of folders) {
    const entry = entries[id];
    if (!entry) continue;
    const name = wideText(entry.subarray(0, 64));
    visit(entry.readUInt32LE(68), path);
    visit(entry.readUInt32LE(72), path);
    if (entry[66] === ENTRY_TYPE.storage && path.length < MAX_DEPTH)
      visit(entry.readUInt32LE(76), [...path, `${name}/`]);
    if (entry[66] !== ENTRY_TYPE.stream) continue;
    const size = Math.min(entry.readUInt32LE(120), source.size);
    const volume = entry.readUInt32LE(120) < MINI_STREAM_CUTOFF ? mini : main;
    const read = (maxBytes = size): Buffer =>
      readChain(volume, entry.readUInt32LE(116), Math.min(size, maxBytes));
    streams.push({ folder: path.join(''), name, size, read });
  }
  return streams;
}
