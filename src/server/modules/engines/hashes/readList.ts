import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { KIB } from '../../../../contract/limits';
import { encodingOf } from '../../../../contract/text';

const HASH = /(?<![0-9a-z])(?:[0-9a-f]{64}|[0-9a-f]{40}|[0-9a-f]{32})(?![0-9a-z])/g;
const COMMENT = /^["\s]*(#|\/\/|; )/;
// What is left of a hash that was cut short, or that a spreadsheet took for a number.
const NEAR_HASH = /(?<![0-9a-z])([0-9a-f]{28,}|\d[.,]\d+e\+\d{2,})(?![0-9a-z])/;

// The first bytes of zip and xlsx, of xls, and of gzip.
const PACKED = ['504b0304', 'd0cf11e0', '1f8b'];

// Feeds list the empty file by mistake, and every archive with an empty member would be malicious.
const OF_EMPTY_FILE = ['md5', 'sha1', 'sha256'].map((algorithm) => createHash(algorithm).digest('hex'));

export interface ListLine {
  number: number;
  /** Absent on a line that holds something like a hash, and is not one that we can use. */
  hash?: string;
}

/**
 * A line names one file, so it gives one hash: the first of the longest kind. That passes over a
 * feed's imphash and TLSH columns. A line of nothing but hashes of one kind is a list in itself.
 */
function hashesOf(line: string): string[] {
  const checksum =
    /^\s*\\?([0-9a-f]{32,64}) [ *](?![0-9a-f]+\s*$)/.exec(line)?.[1] ??
    /^[\w-]+ ?\(.*\) ?= (\w+)\s*$/.exec(line)?.[1];
  const found: string[] = (checksum ?? line).match(HASH) ?? [];
  const longest = found.reduce((best, hash) => (hash.length > best.length ? hash : best), '');
  const isOneKind = found.every(({ length }) => length === longest.length);
  return isOneKind && !/[0-9a-z]/.test(line.replace(HASH, '')) ? found : [longest].filter(Boolean);
}

async function* linesOf(path: string): AsyncIterable<string[]> {
  const file = await open(path);
  const { buffer: start } = await file.read(Buffer.alloc(4, ' ')).finally(() => file.close());
  if (PACKED.some((magic) => start.toString('hex').startsWith(magic))) {
    throw new Error('it is an archive or a workbook. Unpack it, or save it as CSV');
  }
  const decoder = new TextDecoder(encodingOf(start));
  let rest = '';
  for await (const chunk of createReadStream(path, { highWaterMark: 256 * KIB }) as AsyncIterable<Buffer>) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r*\n|\r(?=[^\r\n])/);
    rest = lines.pop() ?? '';
    yield lines;
  }
  yield [rest];
}

/** Reads a list of any size, as it was saved by a checksum tool, a feed, an editor or a spreadsheet. */
export async function* readHashList(path: string): AsyncIterable<ListLine[]> {
  let number = 0;
  for await (const lines of linesOf(path)) {
    yield lines.flatMap((text): ListLine[] => {
      number++;
      const line = text.replace(/\p{Cf}/gu, '').toLowerCase();
      if (COMMENT.test(line)) return [];
      const hashes = hashesOf(line).filter((hash) => !OF_EMPTY_FILE.includes(hash));
      if (hashes.length === 0) return NEAR_HASH.test(line) ? [{ number }] : [];
      return hashes.map((hash) => ({ number, hash }));
    });
  }
}
