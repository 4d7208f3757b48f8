// Terms under which near relatives meet in the search index, so that only a few files need comparing.
import { parseSsdeep, parseTlsh, SSDEEP_WINDOW, tlshLength } from '../../scanning/digests';
import type { Clause } from '../search/terms/scale';
import { term } from '../search/terms/vocabulary';
import type { Digests } from './likeness';

const BANDS = 8;
const BITS_PER_BAND = 16;
const BODY_START = 3;
// Within the greatest distance, two length codes differ by at most 4.
const LENGTH_REACH = 4;
// A wider gap costs half of that distance or more, which leaves bodies so alike that some band is equal.
const CHEAP_LENGTH_REACH = 1;
const LENGTHS_PER_CLASS = 2 * LENGTH_REACH;
// Two digests that share ten characters in a row share a window that starts at every fourth.
const WINDOW_STEP = 4;

/**
 * A TLSH ranks 128 buckets by quartile. Each band says of 16 buckets whether they are above the median,
 * which a small change to the file flips for only a few of them.
 */
const bandsOf = (digest: Buffer): number[] =>
  Array.from({ length: BANDS }, (_, band) => {
    const ranks = digest.readUInt32BE(BODY_START + band * 4);
    let bits = 0;
    for (let bucket = 0; bucket < BITS_PER_BAND; bucket++)
      bits |= ((ranks >>> (2 * bucket + 1)) & 1) << bucket;
    return bits;
  });

const bandTerm = (band: number, bits: number, length: number): string =>
  `tlsh:${Math.floor(length / LENGTHS_PER_CLASS)}:${band}:${bits}`;

function windowTerms(digest: string | null, step: number): string[] {
  const parts = parseSsdeep(digest ?? '');
  const windows = parts.flatMap(({ blockSize, text }) =>
    Array.from(
      { length: Math.floor((text.length - SSDEEP_WINDOW) / step) + 1 },
      (_, index) => `ssdeep:${blockSize}:${text.slice(index * step, index * step + SSDEEP_WINDOW)}`,
    ),
  );
  // A digest too short for a window matches only itself.
  return windows.length > 0 || parts.length === 0 ? windows : [`ssdeep:${JSON.stringify(parts)}`];
}

export function digestTerms({ tlsh, ssdeep, imphash }: Digests): string[] {
  const digest = parseTlsh(tlsh ?? '');
  return [
    ...(digest ? bandsOf(digest).map((bits, band) => bandTerm(band, bits, tlshLength(digest))) : []),
    ...windowTerms(ssdeep, WINDOW_STEP),
    ...(imphash ? [term('imphash', imphash)] : []),
  ];
}

/** Queries from wide to narrow: some band at most one bit off, some band equal, every band equal. */
export function tlshQueries(tlsh: string | null): Clause[][] {
  const digest = parseTlsh(tlsh ?? '');
  if (!digest) return [];
  const [bands, length] = [bandsOf(digest), tlshLength(digest)];
  const withFlip = (flip: number, reach: number): Clause[] =>
    bands.map((bits, band) => [
      ...new Set([-reach, reach].map((gap) => bandTerm(band, bits ^ flip, length + gap))),
    ]);
  const equal = withFlip(0, LENGTH_REACH);
  const oneOff = Array.from({ length: BITS_PER_BAND }, (_, bit) => withFlip(1 << bit, CHEAP_LENGTH_REACH));
  return [[[equal, ...oneOff].flat(2)], [equal.flat()], equal];
}

/** From wide to narrow: some window in common, and the same digest. */
export const ssdeepQueries = (ssdeep: string | null): Clause[][] =>
  ssdeep ? [[windowTerms(ssdeep, 1)], windowTerms(ssdeep, WINDOW_STEP).map((one) => [one])] : [];

export const imphashQueries = (imphash: string | null): Clause[][] =>
  imphash ? [[[term('imphash', imphash)]]] : [];
