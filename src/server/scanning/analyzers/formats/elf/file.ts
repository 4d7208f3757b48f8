import type { Source } from '../../source';

const SEGMENT = { dynamic: 2, interpreter: 3 };
const DYNAMIC_TAG = { needed: 1, strings: 5, soname: 14, flags: 0x6ffffffb };
const FLAG_POSITION_INDEPENDENT = 0x08000000;
const MAX_TABLE_ENTRIES = 1024;

export interface ElfSection {
  name: string;
  type: number;
  flags: number;
  address: bigint;
  offset: number;
  size: number;
}

export const isElf = (source: Source): boolean => source.startsWith('\x7fELF');

/** Reads either word size and byte order. Throws a RangeError where the file is cut short. */
export class ElfFile {
  readonly header: Buffer;
  readonly is64: boolean;
  readonly isBigEndian: boolean;

  constructor(private readonly source: Source) {
    this.header = source.read(0, 64);
    this.is64 = this.header.readUInt8(4) === 2;
    this.isBigEndian = this.header.readUInt8(5) === 2;
  }

  get type(): number {
    return this.integer(this.header, 16, 2);
  }

  get machine(): number {
    return this.integer(this.header, 18, 2);
  }

  get entryPoint(): bigint {
    return this.address(this.header, 24, 24);
  }

  interpreter(): string | null {
    const segment = this.segments().find(({ type }) => type === SEGMENT.interpreter);
    return segment ? this.source.text(segment.offset) : null;
  }

  /** The header calls both a library and a position-independent program a shared object. */
  isPositionIndependentProgram(): boolean {
    const dynamic = this.dynamic();
    const flags = dynamic.find(({ tag }) => tag === DYNAMIC_TAG.flags)?.value ?? 0;
    if (flags & FLAG_POSITION_INDEPENDENT) return true;
    return this.interpreter() !== null && !dynamic.some(({ tag }) => tag === DYNAMIC_TAG.soname);
  }

  libraries(): string[] {
    const dynamic = this.dynamic();
    const strings = dynamic.find(({ tag }) => tag === DYNAMIC_TAG.strings)?.value ?? -1;
    const holder = this.segments().find(
      ({ address, size }) => strings >= address && strings < address + size,
    );
    if (!holder) return [];
    return dynamic
      .filter(({ tag }) => tag === DYNAMIC_TAG.needed)
      .map(({ value }) => this.source.text(strings - holder.address + holder.offset + value));
  }

  sections(): ElfSection[] {
    const rows = this.table(this.word(this.header, 32, 40), this.is64 ? 58 : 46);
    const names = rows[this.integer(this.header, this.is64 ? 62 : 50, 2)];
    return rows.map((row) => ({
      name: names ? this.source.text(this.word(names, 16, 24) + this.integer(row, 0, 4)) : '',
      type: this.integer(row, 4, 4),
      flags: this.word(row, 8, 8),
      address: this.address(row, 12, 16),
      offset: this.word(row, 16, 24),
      size: this.word(row, 20, 32),
    }));
  }

  private segments(): { type: number; offset: number; address: number; size: number }[] {
    return this.table(this.word(this.header, 28, 32), this.is64 ? 54 : 42).map((row) => ({
      type: this.integer(row, 0, 4),
      offset: this.word(row, 4, 8),
      address: this.word(row, 8, 16),
      size: this.word(row, 16, 32),
    }));
  }

  private dynamic(): { tag: number; value: number }[] {
    const segment = this.segments().find(({ type }) => type === SEGMENT.dynamic);
    if (!segment) return [];
    const rowBytes = this.is64 ? 16 : 8;
    return this.source
      .rows(segment.offset, rowBytes, Math.min(segment.size / rowBytes, MAX_TABLE_ENTRIES))
      .map((row) => ({ tag: this.word(row, 0, 0), value: this.word(row, 4, 8) }));
  }

  /** `shapeAt` is where the header gives the size of a row, and then their number. */
  private table(offset: number, shapeAt: number): Buffer[] {
    const count = Math.min(this.integer(this.header, shapeAt + 2, 2), MAX_TABLE_ENTRIES);
    return this.source.rows(offset, this.integer(this.header, shapeAt, 2), count);
  }

  private integer(bytes: Buffer, at: number, size: number): number {
    return this.isBigEndian ? bytes.readUIntBE(at, size) : bytes.readUIntLE(at, size);
  }

  private word(bytes: Buffer, at32: number, at64: number): number {
    return Number(this.address(bytes, at32, at64));
  }

  /** A kernel's addresses have more digits than a number keeps. */
  private address(bytes: Buffer, at32: number, at64: number): bigint {
    if (!this.is64) return BigInt(this.integer(bytes, at32, 4));
    return this.isBigEndian ? bytes.readBigUInt64BE(at64) : bytes.readBigUInt64LE(at64);
  }
}
