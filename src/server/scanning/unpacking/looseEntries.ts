// A zip has a header before each entry, and a directory at its end. Programs that read from the front go by the headers alone.
import type { Source } from '../analyzers/source';
import type { Listing } from './listing';

const MARK = { header: 'PK\x03\x04', descriptor: 'PK\x07\x08', directory: 'PK\x01\x02', end: 'PK\x05\x06' };
const HEADER = { bytes: 30, flags: 6, crc: 14, packedSize: 18, nameLength: 26, extraLength: 28 };
const DESCRIPTOR = { bytes: 16, crc: 4, packedSize: 8 };
const SIZES_FOLLOW_DATA = 8;
const MAX_ENTRIES = 0xffff;

export interface LooseEntry {
  at: number;
  end: number;
  /** With its true checksum and sizes, and its name and extra field. */
  header: Buffer;
}

function headerAt(source: Source, at: number): Buffer | undefined {
  const fixed = source.read(at, HEADER.bytes);
  if (fixed.length < HEADER.bytes) return undefined;
  const length =
    HEADER.bytes + fixed.readUInt16LE(HEADER.nameLength) + fixed.readUInt16LE(HEADER.extraLength);
  return at + length <= source.size ? Buffer.from(source.read(at, length)) : undefined;
}

function descriptorAfter(source: Source, start: number): Buffer | undefined {
  for (let at = start - 1; (at = source.indexOf(MARK.descriptor, at + 1)) >= 0;) {
    const descriptor = source.read(at, DESCRIPTOR.bytes);
    if (
      descriptor.length === DESCRIPTOR.bytes &&
      descriptor.readUInt32LE(DESCRIPTOR.packedSize) === at - start
    )
      return descriptor;
  }
  return undefined;
}

/** Where the entry ends. One that does not say runs to the end of the file. */
function measure(source: Source, at: number, header: Buffer): number {
  const start = at + header.length;
  if (!(header.readUInt16LE(HEADER.flags) & SIZES_FOLLOW_DATA)) {
    const size = Math.min(header.readUInt32LE(HEADER.packedSize), source.size - start);
    header.writeUInt32LE(size, HEADER.packedSize);
    return start + size;
  }
  const descriptor = descriptorAfter(source, start);
  if (descriptor) descriptor.copy(header, HEADER.crc, DESCRIPTOR.crc);
  else header.writeUInt32LE(source.size - start, HEADER.packedSize);
  return descriptor ? start + header.readUInt32LE(HEADER.packedSize) + DESCRIPTOR.bytes : source.size;
}

/** The entries that the directory leaves out: all of them, where it is lost. */
export function looseEntries(source: Source, { entries, tailBytes }: Listing): LooseEntry[] {
  const listed = new Map(entries.map(({ offset = 0, packedSize = 0 }) => [offset, packedSize]));
  const isHeader = (at: number): boolean => source.read(at, 4).toString('latin1') === MARK.header;
  // After a program or a picture, the listed places count from elsewhere.
  if (![0, ...listed.keys()].every(isHeader)) return [];

  const loose: LooseEntry[] = [];
  for (let at = 0; at >= 0 && at < source.size - tailBytes && loose.length < MAX_ENTRIES;) {
    const header = headerAt(source, at);
    if (!header) break;
    const size = listed.get(at);
    const end = size === undefined ? measure(source, at, header) : at + header.length + size;
    // Android's tools fill holes with entries that have no name.
    if (size === undefined && header.readUInt16LE(HEADER.nameLength) > 0) loose.push({ at, end, header });
    at = source.indexOf(MARK.header, end);
  }
  return loose;
}

function directoryRow(header: Buffer, offset: number): Buffer {
  const fixed = Buffer.alloc(46);
  fixed.write(MARK.directory, 'latin1');
  header.copy(fixed, 6, MARK.header.length, HEADER.bytes);
  fixed.writeUInt32LE(offset, 42);
  return Buffer.concat([fixed, header.subarray(HEADER.bytes)]);
}

/** A zip of just these entries, with a directory. */
export function* zipOfEntries(source: Source, entries: LooseEntry[]): Generator<Buffer> {
  const rows: Buffer[] = [];
  let offset = 0;
  for (const { at, end, header } of entries) {
    rows.push(directoryRow(header, offset));
    offset += end - at;
    yield header;
    yield* source.pieces(at + header.length, end - at - header.length);
  }
  const [directory, end] = [Buffer.concat(rows), Buffer.alloc(22)];
  end.write(MARK.end, 'latin1');
  end.writeUInt16LE(rows.length, 8);
  end.writeUInt16LE(rows.length, 10);
  end.writeUInt32LE(directory.length, 12);
  end.writeUInt32LE(offset, 16);
  yield* [directory, end];
}
