import type { Draft } from './output';
import { runSevenZip, type Archive } from './sevenZip';

// Everything goes to standard output. The log, on standard error, names each entry before its bytes, and any error after them.
const ARGS = ['x', '-so', '-bso2', '-bse2', '-bb1'];
const ENTRY_LINE = /^([-T]) (.*)$/s;
const PASSWORD_ERROR = /^ERROR: [^:]*(Wrong password|encrypted)/;

export interface Extraction {
  password: string;
  excluded: string[];
  /** Ends the run when this many entries have refused the password and none has come out. */
  patience: number;
  begin: (path: string) => Draft;
}

export interface Extracted {
  opened: string[];
  locked: string[];
  isDamaged: boolean;
}

class WrongPassword extends Error {}

/** One pass over an archive. An entry that comes out damaged is kept: a wrong checksum must not hide it. */
export async function extract(
  archive: Archive,
  { patience, begin, ...options }: Extraction,
): Promise<Extracted> {
  const extracted: Extracted = { opened: [], locked: [], isDamaged: false };
  let current: { path: string; draft?: Draft } | undefined;

  function finishEntry(): void {
    const ended = current;
    current = undefined;
    ended?.draft?.keep();
    if (ended?.draft) extracted.opened.push(ended.path);
  }

  function onLine(line: string): void {
    const [, action, path = ''] = ENTRY_LINE.exec(line) ?? [];
    if (action) {
      finishEntry();
      current = { path, draft: action === '-' && !path.endsWith('/') ? begin(path) : undefined };
    } else if (PASSWORD_ERROR.test(line)) {
      current?.draft?.discard();
      extracted.locked.push(current?.path ?? '');
      current = undefined;
      if (extracted.locked.length >= patience && extracted.opened.length === 0) throw new WrongPassword();
    } else if (line.startsWith('ERROR')) {
      extracted.isDamaged = true;
    }
  }

  function onData(bytes: Uint8Array): void {
    // Bytes under a folder's name are scanned all the same.
    current ??= { path: '' };
    (current.draft ??= begin(current.path)).write(bytes);
  }

  try {
    const ending = await runSevenZip(archive, { args: ARGS, ...options, onLine, onData });
    if (ending !== 'succeeded' && extracted.locked.length === 0) extracted.isDamaged = true;
    finishEntry();
  } catch (error) {
    current?.draft?.discard();
    if (!(error instanceof WrongPassword)) throw error;
  }
  return extracted;
}
