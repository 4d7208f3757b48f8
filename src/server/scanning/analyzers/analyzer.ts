import type { Analysis, Field } from '../../../contract/schemas/analysis';
import type { Source } from './source';

export interface DocumentPart {
  path: string;
  bytes: Buffer;
  /** A file in its own right. Any other part is only for the engines to look at, and holds no further parts. */
  isAttachment: boolean;
}

/** What an analyzer made of a file. */
export interface Reading {
  /** For the Analysis tab. */
  view: Partial<Analysis>;
  /** Text that the raw bytes hide, in which to look for URLs and addresses. */
  texts?: string[];
  /** Decoded content for the engines. It throws after the last part that it could decode, if any is left. */
  parts?(): Iterable<DocumentPart>;
  isEncrypted?: boolean;
}

/** Knows one format. */
export interface Analyzer {
  /** As in 'This PDF is encrypted'. */
  noun: string;
  /** Null, and quickly, for a file of another format. Throws when it is of this one and cannot be read. */
  read(source: Source): Reading | null | Promise<Reading | null>;
}

/** The first line, such as `[macros]`, lets a rule tell decoded content from a file that merely has the same words. */
export const decodedPart = (path: string, pieces: (string | Buffer)[]): DocumentPart[] =>
  pieces.length === 0
    ? []
    : [{ path, isAttachment: false, bytes: Buffer.concat([`[${path}]`, ...pieces].flatMap(asLine)) }];

const LINE_END = Buffer.from('\n');
const asLine = (piece: string | Buffer): Buffer[] => [
  typeof piece === 'string' ? Buffer.from(piece) : piece,
  LINE_END,
];

/** Leaves out those with no value. */
export const toFields = (values: Record<string, string | number | null | undefined>): Field[] =>
  Object.entries(values).flatMap(([name, value]) =>
    value || value === 0 ? { name, value: `${value}` } : [],
  );

export const hex = (value: number | bigint): string => `0x${value.toString(16)}`;
