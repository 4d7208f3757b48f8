import type { ProcessingStatus } from '../../../contract/schemas/common';

export type JobStatus = ProcessingStatus;

const STATUS_BY_WORD = new Map<string, JobStatus>([
  ['scanning', 'scanning'],
  ['completed', 'completed'],
  ['success', 'completed'],
  ['error', 'error'],
  ['failed', 'error'],
]);

/** A status that we do not know means that the job is still waiting. */
export const readJobStatus = (word: string | null | undefined): JobStatus =>
  STATUS_BY_WORD.get(word?.toLowerCase() ?? '') ?? 'queued';

export const hasJobEnded = ({ processingStatus }: { processingStatus: JobStatus }): boolean =>
  processingStatus === 'completed' || processingStatus === 'error';

export function readJobUuid({ jobUuid }: { jobUuid?: string | null }): string {
  if (!jobUuid) throw new Error('The server took the request, but named no job to follow.');
  return jobUuid;
}
