import type { Source } from '../../source';

const OPTIONAL_HEADER_AT = 24;
const MAX_HEADER_BYTES = OPTIONAL_HEADER_AT + 240;
const PE32_PLUS = 0x20b;
const SECTION_BYTES = 40;
const MAX_SECTIONS = 96;
const SECTOR_BYTES = 512;
const DIRECTORIES = { exports: 0, imports: 1, resources: 2, certificate: 4, dotnet: 14 };

export interface PeSection {
  name: string;
  address: number;
  virtualSize: number;
  offset: number;
  size: number;
  flags: number;
}

function headerOffset(source: Source): number | null {
  if (source.size < 64 || !source.startsWith('MZ')) return null;
  const offset = source.read(0x3c, 4).readUInt32LE();
  return source.read(offset, 4).toString('latin1') === 'PE\0\0' ? offset : null;
}

export const isPe = (source: Source): boolean => headerOffset(source) !== null;

/** A Windows program's headers. Throws a RangeError where they are cut short. */
export class PeFile {
  /** From the `PE` signature on. */
  readonly header: Buffer;
  readonly optionalHeader: Buffer;
  readonly is64: boolean;
  readonly sections: PeSection[];

  constructor(readonly source: Source) {
    const start = headerOffset(source) ?? -1;
    this.header = source.read(start, MAX_HEADER_BYTES);
    this.optionalHeader = this.header.subarray(OPTIONAL_HEADER_AT);
    this.is64 = this.optionalHeader.readUInt16LE(0) === PE32_PLUS;
    const table = start + OPTIONAL_HEADER_AT + this.header.readUInt16LE(20);
    const count = Math.min(this.header.readUInt16LE(6), MAX_SECTIONS);
    this.sections = source.rows(table, SECTION_BYTES, count).map((row) => ({
      name: row.toString('latin1', 0, 8).replace(/\0.*/s, ''),
      virtualSize: row.readUInt32LE(8),
      address: row.readUInt32LE(12),
      size: row.readUInt32LE(16),
      offset: row.readUInt32LE(20),
      flags: row.readUInt32LE(36),
    }));
  }

  get linkTime(): string | null {
    const seconds = this.header.readUInt32LE(8);
    return seconds ? new Date(seconds * 1000).toISOString() : null;
  }

  /** Where the last section ends. What follows is never loaded. */
  get overlayOffset(): number {
    const ends = this.sections.map(({ offset, size }) => size && offset + size);
    return Math.max(this.optionalHeader.readUInt32LE(60), ...ends);
  }

  directory(name: keyof typeof DIRECTORIES): { address: number; size: number } | null {
    const table = this.optionalHeader.subarray(this.is64 ? 108 : 92);
    const at = 4 + 8 * DIRECTORIES[name];
    if (table.length < at + 8 || table.readUInt32LE(0) <= DIRECTORIES[name]) return null;
    const address = table.readUInt32LE(at);
    return address ? { address, size: table.readUInt32LE(at + 4) } : null;
  }

  /** Where an address of the loaded image lies in the file; -1, which reads as nothing, where it does not. */
  offsetOf(address: number): number {
    let holder: PeSection | undefined;
    for (const section of this.sections) {
      if (section.address <= address && section.address >= (holder?.address ?? 0)) holder = section;
    }
    if (!holder) return address;
    // The loader rounds a section's start down to a sector, and packers rely on that.
    const isSectorAligned = this.optionalHeader.readUInt32LE(36) >= SECTOR_BYTES;
    const slack = isSectorAligned ? holder.offset % SECTOR_BYTES : 0;
    const within = address - holder.address;
    return within < holder.size + slack ? holder.offset - slack + within : -1;
  }

  text(address: number): string {
    return this.source.text(this.offsetOf(address));
  }

  rows(address: number, rowBytes: number, count: number): Buffer[] {
    return this.source.rows(this.offsetOf(address), rowBytes, count);
  }

  /** The rows of a table that has no count, for as long as the caller takes them. */
  *walk(address: number, rowBytes: number): Generator<Buffer> {
    const batch = 64;
    for (let at = address; ; at += batch * rowBytes) {
      const rows = this.rows(at, rowBytes, batch);
      yield* rows;
      if (rows.length < batch) return;
    }
  }
}
