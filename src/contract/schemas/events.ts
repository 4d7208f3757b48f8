import type { MalwareStatus } from './files';

export interface FileHashes {
  /** The SHA-1. */
  hash: string;
  md5: string;
  sha256: string;
}

/** News for one account. `arrival` and `change` come from a subscription. */
export interface Notice extends FileHashes {
  kind: 'arrival' | 'change' | 'hunt';
  filename: string;
  malware_status: MalwareStatus;
  hunt: { id: number; name: string } | null;
}

/** The data of each server-sent event, by its name. */
export interface StreamEvents {
  /** The first event. From here on, nothing is missed. */
  ready: Record<string, never>;
  /** Its verdict, tags or notes may be different. */
  file_changed: FileHashes;
  /** An upload, rescan, archive or retro hunt of this account has ended. */
  job_settled: { job_uuid: string };
  notice: Notice;
}
