import type { FileRow } from '../../core';
import type { Loadable } from '../../lib/loadable';
import type { HashListing } from '../file';

export interface LookupRow {
  /** As it was found: an MD5, SHA-1 or SHA-256. */
  hash: string;
  file: FileRow | null;
  lists: HashListing[];
}

export interface Question {
  hashes: string[];
  /** The file that they were found in; null for pasted text. */
  fileName: string | null;
}

export type LookupFlow =
  | { step: 'editing'; refusal?: string }
  | { step: 'reading' }
  | ({ step: 'asked'; results: Loadable<LookupRow[]>; subscription: 'none' | 'working' | 'made' } & Question);

export interface LookupState {
  /** The text in the box. It stays through a lookup, so that it can be edited. */
  draft: string;
  flow: LookupFlow;
}
