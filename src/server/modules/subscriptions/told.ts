import { now } from '../../platform/time';
import { verdictOf } from '../files/views';
import type { VisibleFile } from '../files/visibility';
import type { Told } from './repository';

export const NOT_TOLD: Told = { file_id: null, told_state: null, told_at: null };

/** A change is a different verdict, score or set of tags. */
export function toldOf(file: VisibleFile, tags: string[]): Told {
  const { malware_status, avscan_score } = verdictOf(file);
  return {
    file_id: file.id,
    told_state: JSON.stringify([malware_status, avscan_score, tags]),
    told_at: now(),
  };
}

/** A file that was deleted and uploaded again has arrived anew. */
export const knowsOf = ({ file_id, told_at }: Told, file: VisibleFile | undefined): boolean =>
  file?.id === file_id && told_at !== null && told_at >= file.first_seen;
