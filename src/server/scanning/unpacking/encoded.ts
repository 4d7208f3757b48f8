// Files that travel as text: uuencoded, or in base64 inside a web page, a script or Office's XML and web formats.
import { KIB, MIB } from '../../../contract/limits';
import type { Source } from '../analyzers/source';
import type { Output } from './output';

const WINDOW = MIB;
// Enough for a start and what is looked at around it.
const MARGIN = KIB;

// How zip, 7z, RAR, gzip, cab, Windows and Linux programs, shortcuts, PDF, compound files and ActiveMime start in base64.
const KNOWN_START =
  'UEsDB|N3q8rycc|UmFyIRoH|H4sI[AC]|TVNDRgAA|TV(?:qQ|pQ|oA|ro|p4)A|f0VMRg|TAAAAAEUAg|JVBERi0|0M8R4KGx|QWN0aXZlTWltZ';
// Not in the midst of other base64, nor one of the drawings that Office keeps in `gfxdata`.
const BASE64_START = new RegExp(
  `(?=${KNOWN_START})(?<![A-Za-z\\d+/]|[A-Za-z\\d+/]{60}\\r?\\n|gfxdata=(?:3D)?")(?=[A-Za-z\\d+/]{56})`,
  'g',
);
const BASE64_RUN = /^(?:[A-Za-z\d+/]+|[\r\n][ \t]*|&#(?:x[AD]|1[03]);)*/i;
const LINE_BREAKS = /\s|&#\w+;/g;

const UUENCODED_START = /(?<=^|\n)begin [0-7]{3,4} (.{1,500})\r?\n(?=[!-M][ -`]{4,64}\r?\n)/g;
const UUENCODED_LINES = /^(?:[ -`]*\r?\n)*/;

/** Reads by character, one window at a time. */
type Text = (from: number, length: number) => string;

function textOf(source: Source): Text | undefined {
  if (source.startsWith('\xff\xfe'))
    return (from, length) => source.read(2 * from, 2 * length).toString('utf16le');
  if (source.read(0, KIB).includes(0)) return undefined;
  return (from, length) => source.read(from, length).toString('latin1');
}

function* matchesIn(text: Text, pattern: RegExp): Generator<{ end: number; name?: string }> {
  for (let from = 0; text(from, 1); from += WINDOW) {
    const start = Math.max(0, from - MARGIN);
    for (const { index, 0: whole, 1: name } of text(start, WINDOW + 2 * MARGIN).matchAll(pattern)) {
      const at = start + index;
      if (at >= from && at < from + WINDOW) yield { end: at + whole.length, name };
    }
  }
}

/** The text from here on, for as long as it fits the pattern. */
function* runFrom(text: Text, from: number, pattern: RegExp): Generator<string> {
  for (let at = from, length = MARGIN, run; (run = pattern.exec(text(at, length))?.[0]); at += run.length) {
    yield run;
    length = Math.min(4 * length, WINDOW);
  }
}

function* decodeBase64(runs: Iterable<string>): Generator<Buffer> {
  let rest = '';
  for (const run of runs) {
    const letters = rest + run.replace(LINE_BREAKS, '');
    const whole = letters.length - (letters.length % 4);
    yield Buffer.from(letters.slice(0, whole), 'base64');
    rest = letters.slice(whole);
  }
  yield Buffer.from(rest, 'base64');
}

/** A line's first character gives its length, and each further one six bits. */
function uudecodeLine(line: string): Buffer {
  const sextet = (index: number): number => ((line.charCodeAt(index) || 32) - 32) & 63;
  return Buffer.from(
    Array.from({ length: sextet(0) }, (_, index) => {
      const [at, shift] = [1 + index + Math.floor(index / 3), 2 * (index % 3)];
      return (sextet(at) << (shift + 2)) | (sextet(at + 1) >> (4 - shift));
    }),
  );
}

function* uudecode(runs: Iterable<string>): Generator<Buffer> {
  for (const run of runs) yield Buffer.concat(run.split(/\r?\n/).map(uudecodeLine));
}

/** Does nothing for a file that is not text. */
export function openEncoded(source: Source, output: Output): void {
  const text = textOf(source);
  if (!text) return;
  for (const { end, name = '' } of matchesIn(text, UUENCODED_START))
    output.add(
      'member',
      Buffer.from(name, 'latin1').toString(),
      uudecode(runFrom(text, end, UUENCODED_LINES)),
    );
  let count = 0;
  for (const { end } of matchesIn(text, BASE64_START))
    output.add('member', `base64-${++count}`, decodeBase64(runFrom(text, end, BASE64_RUN)));
}
