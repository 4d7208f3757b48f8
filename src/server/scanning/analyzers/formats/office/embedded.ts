import { win32 } from 'node:path';
import type { DocumentPart } from '../../analyzer';
import type { Budget } from '../budget';
import { decodeCodePage } from '../codePage';
import type { CompoundStream } from '../compound';
import { Cursor } from '../cursor';

const NATIVE_STREAM = '\x01ole10native';
// Where Office keeps an embedded document of the newer kind, and where Acrobat keeps a PDF.
const DOCUMENT_STREAM = /^(Package|CONTENTS)$/;
const DOCUMENT_START = /^(PK|%PDF)/;
const PACKAGE_SIGNATURE = 2;

/** A file that was dragged into a document, as Windows' Packager wraps it. Null for another program's data. */
export function packagedFile(native: Buffer): DocumentPart | null {
  const cursor = new Cursor(native);
  if (native.length < 2 || cursor.integer(2) !== PACKAGE_SIGNATURE) return null;
  const [label, origin] = [cursor.terminated(), cursor.terminated()];
  const isLink = cursor.take(4)[2] !== 3;
  if (isLink) return null;
  cursor.counted();
  const path = win32.basename(decodeCodePage(label.length ? label : origin)) || 'package';
  return { path, bytes: cursor.counted(), isAttachment: true };
}

export const isEmbedding = (stream: CompoundStream): boolean =>
  stream.name.toLowerCase() === NATIVE_STREAM ||
  (DOCUMENT_STREAM.test(stream.name) && DOCUMENT_START.test(stream.read(4).toString('latin1')));

export function* embeddedFiles(streams: CompoundStream[], budget: Budget): Generator<DocumentPart> {
  for (const stream of streams.filter(isEmbedding)) {
    budget.spend(stream.size);
    const bytes = stream.read();
    const isWhole = DOCUMENT_STREAM.test(stream.name);
    const file = isWhole ? { path: stream.name, bytes, isAttachment: true } : packagedFile(bytes.subarray(4));
    if (file) yield file;
  }
}
