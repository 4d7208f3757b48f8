import type { FileRow as WireFileRow, MalwareStatus } from '../../contract/schemas/files';
import type { Answer, Camelized } from '../lib/keys';

export type Verdict = MalwareStatus | 'queued' | 'scanning';

/** A file as every list shows it. */
export interface FileRow extends Omit<Camelized<WireFileRow>, 'fileDate' | 'malwareStatus'> {
  fileDate: string | null;
  malwareStatus: Verdict;
}

const VERDICTS: Verdict[] = ['clean', 'suspicious', 'malicious', 'queued', 'scanning'];

/** A verdict that is missing, or that we do not know, is `none` and never `clean`. */
export const readVerdict = (status: string | null | undefined): Verdict =>
  VERDICTS.find((verdict) => verdict === status?.toLowerCase()) ?? 'none';

export const readFileRow = (row: Answer<WireFileRow>): FileRow => ({
  hash: row.hash ?? '',
  filename: row.filename ?? '',
  fileDate: row.fileDate ?? null,
  malwareStatus: readVerdict(row.malwareStatus),
  avscanScore: row.avscanScore ?? '-',
  isDownloadable: Boolean(row.isDownloadable) && !row.withoutFile,
  withoutFile: Boolean(row.withoutFile),
});
