// Office's web pages and XML files keep macros and objects as deflated compound files.
import { Source } from '../../source';
import type { Budget } from '../budget';
import { isCompound, readCompound, type CompoundStream } from '../compound';

// The header says where the data starts, but Word and Excel each have a usual place.
const HEADER = { lengthAt: 0x1e, fixedBytes: 46, usualEnds: [0x32, 0x22a] };
const ZLIB_START = 0x78;
const OBJECT = { name: /^_\d+$/, lengthBytes: 4 };

export const isActiveMime = (source: Source): boolean => source.startsWith('ActiveMime');

function streamsOf(deflated: Buffer, budget: Budget): CompoundStream[] {
  const inner = Source.of(budget.inflate(deflated));
  if (!isCompound(inner)) throw new Error('A compressed part is not of a known kind.');
  return readCompound(inner);
}

export function readActiveMime(source: Source, budget: Budget): CompoundStream[] {
  budget.spend(source.size);
  const bytes = source.read(0, source.size);
  const stated = bytes.readUInt16LE(HEADER.lengthAt) + HEADER.fixedBytes;
  const start = [stated, ...HEADER.usualEnds].find((at) => bytes[at] === ZLIB_START) ?? stated;
  return streamsOf(bytes.subarray(start), budget);
}

/** The streams of the objects in an `oledata.mso`. */
export const deflatedObjects = (streams: CompoundStream[], budget: Budget): CompoundStream[] =>
  streams
    .filter((stream) => OBJECT.name.test(stream.name) && stream.read(8)[OBJECT.lengthBytes] === ZLIB_START)
    .flatMap((object) => {
      budget.spend(object.size);
      const inner = streamsOf(object.read().subarray(OBJECT.lengthBytes), budget);
      return inner.map((stream) => ({ ...stream, folder: `${object.name}/${stream.folder}` }));
    });
