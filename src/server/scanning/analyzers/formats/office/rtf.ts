import { decodedPart, type Analyzer } from '../../analyzer';
import { Source } from '../../source';
import { Budget } from '../budget';
import { isCompound, readCompound } from '../compound';
import { Cursor } from '../cursor';
import { readBinaryDocument } from './binary';
import { packagedFile } from './embedded';
import { officeReading } from './reading';

const TOKEN = /\\([a-z]{1,32})(-?\d{1,10})? ?|\\'..|\\.|[{}]|[^\\{}]+/gis;
const TEMPLATE = /\{\\\*\\template\s([^{}]{1,16000})\}/g;
const EMBEDDED = 2;

/** The bytes that the hex digits of one `\objdata` group spell. Word ignores the groups and control words among them. */
function objectData(text: string, start: number): { data: Buffer; end: number } {
  const digits: string[] = [];
  let depth = 1;
  let ignoredFrom = Infinity;
  TOKEN.lastIndex = start;
  for (let token; depth > 0 && (token = TOKEN.exec(text));) {
    const [whole, word, count] = token;
    if (whole === '{') depth++;
    else if (whole === '}') ignoredFrom = --depth < ignoredFrom ? Infinity : ignoredFrom;
    else if (whole === '\\*' && depth > 1) ignoredFrom = Math.min(ignoredFrom, depth);
    else if (depth >= ignoredFrom) continue;
    else if (word === 'bin') {
      const raw = text.slice(TOKEN.lastIndex, (TOKEN.lastIndex += Math.max(0, Number(count ?? 0))));
      digits.push(Buffer.from(raw, 'latin1').toString('hex'));
    } else if (!whole.startsWith('\\')) digits.push(whole.replace(/[^\da-f]+/gi, ''));
  }
  return { data: Buffer.from(digits.join(''), 'hex'), end: depth > 0 ? text.length : TOKEN.lastIndex };
}

function objectsIn(text: string): Buffer[] {
  const objects: Buffer[] = [];
  for (let at = text.indexOf('\\objdata'); at >= 0;) {
    const { data, end } = objectData(text, at + '\\objdata'.length);
    objects.push(data);
    at = text.indexOf('\\objdata', end);
  }
  return objects;
}

/** An embedded object starts with its version, its kind, and the names of its class, topic and item (MS-OLEDS 2.2). */
function nativeData(object: Buffer): Buffer {
  const cursor = new Cursor(object, 4);
  if (object.length < 8 || cursor.integer(4) !== EMBEDDED) return object;
  for (let name = 0; name < 3; name++) cursor.counted();
  return cursor.counted();
}

const unescaped = (text: string): string =>
  text
    .replace(/\\u(-?\d{1,5}) ?\??/g, (_, code: string) => String.fromCharCode(Number(code)))
    .replace(/\\'([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replaceAll('\\\\', '\\');

export const rtfAnalyzer: Analyzer = {
  noun: 'RTF document',
  read(source) {
    // Word asks for no more of the signature than this.
    if (!source.startsWith('{\\rt')) return null;
    const budget = new Budget();
    budget.spend(source.size);
    const text = source.read(0, source.size).toString('latin1');
    const natives = objectsIn(text).map(nativeData);
    const inner = natives.flatMap((native, index) =>
      isCompound(Source.of(native))
        ? readCompound(Source.of(native)).map((stream) => ({
            ...stream,
            folder: `${index}/${stream.folder}`,
          }))
        : [],
    );
    const { streams, macros, isEncrypted } = readBinaryDocument(inner, budget);
    const references = Array.from(text.matchAll(TEMPLATE), ([, target = '']) => ({
      kind: 'attachedTemplate',
      target: unescaped(target).trim(),
    }));
    const reading = officeReading({ macros, references }, streams, budget);
    return {
      ...reading,
      isEncrypted,
      *parts() {
        yield* decodedPart('objects', natives);
        yield* natives.flatMap((native) => packagedFile(native) ?? []);
        yield* reading.parts?.() ?? [];
      },
    };
  },
};
