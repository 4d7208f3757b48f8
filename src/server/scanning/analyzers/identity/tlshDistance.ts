const BODY_START = 3;
const STEP_COST = 12;

/** A digest's 35 bytes: checksum, length, two ratios, then four buckets to a byte. Either case, with or without `T1`. */
export function parseTlsh(text: string): Buffer | null {
  const hex = /^(?:t1)?([\da-f]{70})$/i.exec(text.trim())?.[1];
  return hex ? Buffer.from(hex, 'hex') : null;
}

// The distance between any two bytes of a body. Opposite ranks cost 6, not 3.
const BYTE_DISTANCE = Uint8Array.from({ length: 1 << 16 }, (_, pair) => {
  let sum = 0;
  for (let shift = 0; shift < 8; shift += 2) {
    const gap = Math.abs(((pair >> (8 + shift)) & 3) - ((pair >> shift) & 3));
    sum += gap === 3 ? 6 : gap;
  }
  return sum;
});

function aroundRing(a: number, b: number, size: number): number {
  const gap = Math.abs(a - b);
  return Math.min(gap, size - gap);
}

function ratioDistance(a: number, b: number): number {
  const gap = aroundRing(a, b, 16);
  return gap <= 1 ? gap : (gap - 1) * STEP_COST;
}

const swapDigits = (byte: number): number => ((byte & 15) << 4) | (byte >> 4);

/** The file's size on a logarithmic scale. */
export const tlshLength = (digest: Buffer): number => swapDigits(digest.readUInt8(1));

/** Between two parsed digests: 0 for the same bytes, and under about 50 for close relatives. */
export function tlshDistance(a: Buffer, b: Buffer): number {
  const lengthGap = aroundRing(tlshLength(a), tlshLength(b), 256);
  let distance = Number(a[0] !== b[0]) + (lengthGap <= 1 ? lengthGap : lengthGap * STEP_COST);
  distance += ratioDistance(a.readUInt8(2) >> 4, b.readUInt8(2) >> 4);
  distance += ratioDistance(a.readUInt8(2) & 15, b.readUInt8(2) & 15);
  for (let at = BODY_START; at < a.length; at++) {
    distance += BYTE_DISTANCE[((a[at] as number) << 8) | (b[at] as number)] as number;
  }
  return distance;
}
