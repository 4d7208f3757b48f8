import type { MalwareStatus } from './files';

/** News for one account. `arrival` and `change` come from a subscription. */
export interface Notice {
  kind: 'arrival' | 'change' | 'hunt';
  hash: string;
  filename: string;
  malware_status: MalwareStatus;
  hunt: { id: number; name: string } | null;
}

/** The data of each server-sent event, by its name. */
export interface StreamEvents {
  /** The first event. From here on, nothing is missed. */
  ready: Record<string, never>;
  /** Its verdict, tags or notes may be different. `hash` is the SHA-1. */
  file_changed: { hash: string; md5: string; sha256: string };
  /** An upload, rescan, archive or retro hunt of this account has ended. */
  job_settled: { job_uuid: string };
  notice: Notice;
}
