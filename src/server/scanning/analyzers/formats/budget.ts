import { constants, inflateRawSync } from 'node:zlib';
import { formatBytes } from '../../../../contract/bytes';
import { MIB } from '../../../../contract/limits';

const MAX_DECODED_BYTES = 256 * MIB;
const ZLIB_HEADER_BYTES = 2;

/** Bounds what a small hostile file can make a parser read or inflate. */
export class Budget {
  private left = MAX_DECODED_BYTES;

  get isSpent(): boolean {
    return this.left < 0;
  }

  spend(bytes: number): void {
    this.left -= bytes;
    if (this.isSpent)
      throw new Error(`Its decoded content exceeds the limit of ${formatBytes(MAX_DECODED_BYTES)}.`);
  }

  /** Like viewers, this forgives a zlib stream whose end or checksum is missing. */
  inflate(bytes: Buffer): Buffer {
    const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: Math.max(1, this.left) };
    try {
      const inflated = inflateRawSync(bytes.subarray(ZLIB_HEADER_BYTES), options);
      this.left -= inflated.length;
      return inflated;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') this.spend(Infinity);
      throw new Error('A compressed part is damaged.', { cause: error });
    }
  }
}
