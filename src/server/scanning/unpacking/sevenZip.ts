// 7-Zip as WebAssembly. It sees one archive in a file system that exists only in memory, and nothing of the disk.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { SevenZipModule, SevenZipModuleFactory, SevenZipModuleOptions } from '7z-wasm';
import type { Source } from '../analyzers/source';

export const ARCHIVE_NAME = 'archive';
const EXCLUDED_LIST = 'excluded';

export interface Archive {
  source: Source;
  /** Where it starts, after a self-extracting program. */
  offset: number;
  /** 7-Zip's name for its format. */
  format: string;
}

interface Run {
  args: string[];
  password?: string;
  excluded?: string[];
  /** What either of these throws ends the run, and is thrown on. */
  onLine: (line: string) => void;
  onData?: (bytes: Uint8Array) => void;
}

export type Ending = 'succeeded' | 'failed' | 'asked for a password';

// Emscripten's insides, which the package's types leave out.
type Transfer = (stream: unknown, heap: Int8Array, at: number, length: number, position: number) => number;
interface Readable {
  usedBytes: number;
  stream_ops: Record<string, Transfer>;
}

// Node has it, and Node's types do not.
declare const WebAssembly: {
  Module: new (bytes: Buffer) => object;
  Instance: new (module: object, imports: object) => object;
};

const load = createRequire(__filename);
let compiled: object | undefined;

/** A new instance for each run: 7-Zip is built without exception handling, so an error leaves it unusable. */
function instantiate(options: Partial<SevenZipModuleOptions>): Promise<SevenZipModule> {
  const module = (compiled ??= new WebAssembly.Module(readFileSync(load.resolve('7z-wasm/7zz.wasm'))));
  const instantiateWasm = (imports: object, done: (instance: object) => void): void =>
    done(new WebAssembly.Instance(module, imports));
  const allOptions = { ...options, instantiateWasm };
  return (load('7z-wasm') as SevenZipModuleFactory)(allOptions);
}

function lend(sevenZip: SevenZipModule, { source, offset }: Archive): void {
  const read: Transfer = (_stream, heap, at, length, position) => {
    const bytes = source.read(offset + position, length);
    heap.set(bytes, at);
    return bytes.length;
  };
  sevenZip.FS.writeFile(ARCHIVE_NAME, '');
  const node = sevenZip.FS.lookupPath(ARCHIVE_NAME).node as unknown as Readable;
  node.usedBytes = source.size - offset;
  node.stream_ops = { ...node.stream_ops, read };
}

// The standard streams would otherwise go a byte at a time.
function tap({ FS }: SevenZipModule, descriptor: number, operations: Record<string, Transfer>): void {
  const stream = (FS as unknown as { getStream(descriptor: number): Readable }).getStream(descriptor);
  stream.stream_ops = { ...stream.stream_ops, ...operations };
}

const writingTo =
  (onData: (bytes: Uint8Array) => void): Transfer =>
  (_stream, heap, at, length) => {
    onData(new Uint8Array(heap.buffer, heap.byteOffset + at, length));
    return length;
  };

export async function runSevenZip(archive: Archive, run: Run): Promise<Ending> {
  let hasAsked = false;
  let stoppedBy: { error: unknown } | undefined;
  const guarded =
    <T>(callback: (value: T) => void) =>
    (value: T): void => {
      try {
        if (!stoppedBy) callback(value);
      } catch (error) {
        stoppedBy = { error };
      }
      if (stoppedBy) throw new Error('Stopped.');
    };
  const print = guarded(run.onLine);
  const stdin = (): never => {
    hasAsked = true;
    throw new Error('There is nobody to ask.');
  };

  const sevenZip = await instantiate({ print, printErr: print, stdin });
  lend(sevenZip, archive);
  if (run.onData) tap(sevenZip, 1, { write: writingTo(guarded(run.onData)) });
  const args = [
    ...run.args,
    `-t${archive.format}`,
    '-bd',
    '-spd',
    ...(run.password ? [`-p${run.password}`] : []),
  ];
  if (run.excluded?.length) {
    sevenZip.FS.writeFile(EXCLUDED_LIST, run.excluded.map((name) => `"${name}"\n`).join(''));
    args.push(`-x@${EXCLUDED_LIST}`);
  }

  let exitCode: unknown;
  try {
    exitCode = (sevenZip.callMain as (args: string[]) => number)([...args, ARCHIVE_NAME]);
  } catch {
    // A C++ exception, which arrives as a bare number, or our own request to stop.
  }
  if (stoppedBy) throw stoppedBy.error;
  if (hasAsked) return 'asked for a password';
  return exitCode === 0 ? 'succeeded' : 'failed';
}
