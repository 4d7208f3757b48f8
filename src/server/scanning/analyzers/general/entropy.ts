import { KIB, MIB } from '../../../../contract/limits';
import type { EntropyProfile } from '../../../../contract/schemas/analysis';
import type { Source } from '../source';

const BLOCKS = 256;
// Fewer bytes than this cannot come near 8 bits, however random they are.
const MIN_BLOCK_BYTES = KIB;
const SAMPLES = 16;

/** Shannon entropy in bits per byte. A range longer than `maxBytes` is judged by evenly spread samples. */
export function entropyOf(source: Source, offset: number, length: number, maxBytes = MIB): number {
  const size = Math.min(length, source.size - offset);
  const pieces =
    size <= maxBytes
      ? [source.read(offset, size)]
      : Array.from({ length: SAMPLES }, (_, index) =>
          source.read(offset + Math.floor((index * size) / SAMPLES), maxBytes / SAMPLES),
        );
  const counts = new Uint32Array(256);
  let total = 0;
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; at++) (counts[piece[at] as number] as number)++;
    total += piece.length;
  }
  const bits = counts.reduce((sum, count) => (count ? sum + count * Math.log2(total / count) : sum), 0);
  return total && Number((bits / total).toFixed(2));
}

export function entropyProfile(source: Source): EntropyProfile {
  const blockBytes = Math.max(MIN_BLOCK_BYTES, Math.ceil(source.size / BLOCKS));
  // A short last block would draw a dip that is not there, so it reaches back to be as long as the others.
  const startOf = (index: number): number =>
    Math.max(0, Math.min(index * blockBytes, source.size - blockBytes));
  return {
    overall: entropyOf(source, 0, source.size, 16 * MIB),
    block_bytes: blockBytes,
    blocks: Array.from({ length: Math.ceil(source.size / blockBytes) }, (_, index) =>
      entropyOf(source, startOf(index), blockBytes, 64 * KIB),
    ),
  };
}
