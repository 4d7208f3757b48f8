/** Reads the fields of a little-endian structure one after another. A number past the end throws a RangeError. */
export class Cursor {
  constructor(
    private readonly bytes: Buffer,
    public position = 0,
  ) {}

  take(length: number): Buffer {
    return this.bytes.subarray(this.position, (this.position += length));
  }

  integer(size: 2 | 4): number {
    return this.take(size).readUIntLE(0, size);
  }

  /** The bytes whose count comes first. */
  counted(): Buffer {
    return this.take(this.integer(4));
  }

  /** The bytes up to a zero. */
  terminated(): Buffer {
    const end = this.bytes.indexOf(0, this.position);
    return this.take((end < 0 ? this.bytes.length : end) + 1 - this.position).subarray(
      0,
      end < 0 ? undefined : -1,
    );
  }
}

export const wideText = (bytes: Buffer): string => bytes.toString('utf16le').replace(/\0.*/s, '');
