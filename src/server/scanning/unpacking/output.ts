import { createHash, randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, mkdirSync, openSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Sample, ScanGap } from '../types';
import { LimitReached, MAX_MEMBER_BYTES, type Allowance } from './limits';

// Short enough for PostgreSQL to index, in any script.
const MAX_PATH_LENGTH = 500;
const KEPT_AT_END = 200;

/** A member becomes a file with its own page. A part of a document is opened and scanned, decoded content only scanned. */
export type EntryKind = 'member' | 'part' | 'decoded';

export interface Entry {
  kind: EntryKind;
  /** Its name is its path in the container. */
  sample: Sample;
  /** A tar and its compression count as one level. */
  isSameLevel?: boolean;
}

export interface Unpacked {
  entries: Entry[];
  gaps: ScanGap[];
  isEncrypted: boolean;
  /** The passwords that opened something. */
  passwords: string[];
  /** Words of this file's text that may open what it carries. */
  passwordHints: string[];
  left: Allowance;
}

export interface Draft {
  write(bytes: Uint8Array): void;
  keep(): void;
  discard(): void;
}

export function shownPath(name: string): string {
  const characters = [...name.replaceAll('\0', '\u2400')];
  const excess = characters.length - MAX_PATH_LENGTH;
  if (excess > 0) characters.splice(MAX_PATH_LENGTH - KEPT_AT_END - 1, excess + 1, '…');
  return characters.join('') || 'unnamed';
}

/** Collects what comes out of one container. Files get random names, so a member's path never touches the disk. */
export class Output {
  readonly result: Unpacked;

  constructor(
    private readonly folder: string,
    allowance: Allowance,
    private readonly isTooDeep: boolean,
  ) {
    this.result = {
      entries: [],
      gaps: [],
      isEncrypted: false,
      passwords: [],
      passwordHints: [],
      left: { ...allowance },
    };
  }

  addGap(reason: string, remedy: string, more: Partial<ScanGap> = {}): void {
    this.result.gaps.push({ engine: null, reason, remedy, ...more });
  }

  add(kind: EntryKind, name: string, pieces: Iterable<Uint8Array>): void {
    const draft = this.begin(kind, name);
    try {
      for (const piece of pieces) draft.write(piece);
    } catch (error) {
      draft.discard();
      throw error;
    }
    draft.keep();
  }

  /** Throws `LimitReached`, and so does writing. */
  begin(kind: EntryKind, name: string): Draft {
    const { entries, left } = this.result;
    if (this.isTooDeep) throw new LimitReached('levels');
    const counter = kind === 'member' ? 'members' : 'parts';
    if (left[counter] <= 0) throw new LimitReached(counter);

    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const file = path.join(this.folder, randomUUID());
    const descriptor = openSync(file, 'wx', 0o600);
    const [md5, sha1, sha256] = [createHash('md5'), createHash('sha1'), createHash('sha256')];
    let size = 0;
    return {
      write(bytes) {
        if (size + bytes.length > MAX_MEMBER_BYTES) throw new LimitReached('memberBytes');
        if (bytes.length > left.bytes) throw new LimitReached('bytes');
        size += bytes.length;
        left.bytes -= bytes.length;
        for (const hash of [md5, sha1, sha256]) hash.update(bytes);
        appendFileSync(descriptor, bytes);
      },
      keep() {
        closeSync(descriptor);
        left[counter]--;
        const hashes = { md5: md5.digest('hex'), sha1: sha1.digest('hex'), sha256: sha256.digest('hex') };
        entries.push({ kind, sample: { path: file, name: shownPath(name), size, ...hashes } });
      },
      discard() {
        closeSync(descriptor);
        rmSync(file);
      },
    };
  }
}
