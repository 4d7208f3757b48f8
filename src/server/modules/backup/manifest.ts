import { SAMPLES_FOLDER } from '../../platform/blobs/store';
import { ARCHIVES_FOLDER } from '../downloads/packer';

export const FORMAT = 1;

/** A backup's members, in their order. */
export const MANIFEST = 'backup.json';
export const SECRET_KEY = 'secret.key';
export const TABLES = 'tables';
export const FILES = 'files';

/** All folders of the blob store. */
export const BLOB_FOLDERS = [SAMPLES_FOLDER, ARCHIVES_FOLDER];

export interface Manifest {
  format: number;
  version: string;
  createdAt: string;
  migrations: string[];
  /** The number of rows in each table. */
  tables: Record<string, number>;
  /** The last id that each numbered table gave out, so that none is used again. */
  counters: Record<string, number>;
}

export interface Totals {
  records: number;
  files: number;
  bytes: number;
}

/** How long work reports, and is stopped. */
export interface Watcher {
  signal: AbortSignal;
  progress(text: string): void;
  warn(text: string): void;
}

export const recordCount = ({ tables }: Manifest): number =>
  Object.values(tables).reduce((sum, count) => sum + count, 0);

export const stepOf = (what: string, done: number, total: number): string =>
  `${what}: ${done.toLocaleString('en')} of ${total.toLocaleString('en')}`;
