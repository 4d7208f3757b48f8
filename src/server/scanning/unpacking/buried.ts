// Archive programs look past whatever comes before an archive, so one may lie in a picture, a PDF or a program.
import { crc32 } from 'node:zlib';
import { isCompound } from '../analyzers/formats/compound';
import type { Source } from '../analyzers/source';
import type { Output } from './output';

const HEADER_BYTES = 64;

type Range = [start: number, end: number];

interface Format {
  mark: string;
  /** False unless the header holds together: programs and texts name these marks too. */
  measure(header: Buffer, at: number, source: Source): Range | false;
}

const ZIP: Format = {
  mark: 'PK\x05\x06',
  measure(end, at, source) {
    const directory = at - end.readUInt32LE(12);
    const isThere = source.read(directory, 4).toString('latin1') === 'PK\x01\x02';
    const start = directory - end.readUInt32LE(16);
    return isThere && start >= 0 && [start, at + 22 + end.readUInt16LE(20)];
  },
};

const OTHERS: Format[] = [
  {
    mark: '7z\xbc\xaf\x27\x1c',
    measure: (header, at) =>
      crc32(header.subarray(12, 32)) === header.readUInt32LE(8) && [
        at,
        at + 32 + Number(header.readBigUInt64LE(12) + header.readBigUInt64LE(20)),
      ],
  },
  {
    mark: 'Rar!\x1a\x07\0',
    measure: (header, at) =>
      (crc32(header.subarray(9, 20)) & 0xffff) === header.readUInt16LE(7) && [at, Infinity],
  },
  {
    mark: 'Rar!\x1a\x07\x01\0',
    measure: (header, at) =>
      crc32(header.subarray(12, 13 + header.readUInt8(12))) === header.readUInt32LE(8) && [at, Infinity],
  },
  {
    mark: 'MSCF\0\0\0\0',
    measure: (header, at) =>
      header.readUInt32LE(12) === 0 && header.readUInt16LE(24) === 0x103 && [at, at + header.readUInt32LE(8)],
  },
];

function* rangesOf(source: Source, format: Format): Generator<Range> {
  for (let at = 0; (at = source.indexOf(format.mark, at + 1)) >= 0;) {
    const range = format.measure(Buffer.concat([source.read(at, HEADER_BYTES)], HEADER_BYTES), at, source);
    if (range) yield range;
    if (range && range[1] > source.size) return;
  }
}

/** Each archive comes out as a part, to be opened in its turn. */
export function openBuried(source: Source, output: Output): void {
  // Office keeps themes and drawings in its older files as zips, in pieces.
  const formats = isCompound(source) ? OTHERS : [ZIP, ...OTHERS];
  const ranges = formats.flatMap((format) => [...rangesOf(source, format)]);
  let covered = 0;
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (end <= covered) continue;
    covered = end;
    output.add('part', `(at byte ${start})`, source.pieces(start, end - start));
  }
}
