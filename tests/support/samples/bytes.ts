import { createCipheriv, createHash } from 'node:crypto';

const packed =
  (size) =>
  (...values) =>
    Buffer.concat(
      values.map((value) => {
        const bytes = Buffer.alloc(8);
        bytes.writeBigUInt64LE(BigInt(value));
        return bytes.subarray(0, size);
      }),
    );
export const [u16, u32, u64] = [2, 4, 8].map(packed);

export const utf16 = (text) => Buffer.from(text, 'utf16le');
export const join = (...parts) => Buffer.concat(parts.flat().map((part) => Buffer.from(part, 'latin1')));
export const padTo = (bytes, unit) => Buffer.concat([bytes], Math.ceil(bytes.length / unit) * unit);

/** Bytes that look random and are the same on every run. */
export const noise = (length, seed = 0) =>
  createCipheriv('aes-256-ctr', createHash('sha256').update(`${seed}`).digest(), Buffer.alloc(16)).update(
    Buffer.alloc(length),
  );
