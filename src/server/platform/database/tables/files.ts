import type { Generated } from 'kysely';
import type { Gap, MalwareStatus, MemberRef } from '../../../../contract/schemas/files';
import type { Finding, PastVerdict } from '../../../../contract/schemas/scans';
import type { Flag, Json } from './columns';

export interface FileTables {
  /** What is true of the bytes, whoever sent them. Names and dates are in `sightings`. */
  files: {
    id: Generated<number>;
    sha256: string;
    sha1: string;
    md5: string;
    size: number;
    has_bytes: Flag;
    /** When the bytes last came in, which is what retention counts from. */
    received_at: string;
    file_type: string | null;
    magic_type: string | null;
    mime_type: string | null;
    type_guesses: Generated<Json<string[]>>;
    creation_time: string | null;
    imphash: string | null;
    ssdeep: string | null;
    tlsh: string | null;
    status: Generated<MalwareStatus>;
    engines_detected: Generated<number>;
    engines_finished: Generated<number>;
    gaps: Generated<Json<Gap[]>>;
    worst_member: Json<MemberRef> | null;
    scanned_at: string | null;
  };
  file_tags: { file_id: number; tag: string };
  /** One row for each engine that finished. */
  scan_results: {
    file_id: number;
    engine: string;
    threat: string;
    /** Every threat name of the findings, in lower case, one a line. */
    searchable_threats: string;
    findings: Json<Finding[]>;
    signature_count: number | null;
    def_time: string | null;
    scanned_at: string;
  };
  past_verdicts: {
    id: Generated<number>;
    file_id: number;
    verdict: Json<Omit<PastVerdict, 'since'>>;
    scanned_at: string;
  };
  /** Each time that a file was seen. It is as private as its upload. */
  sightings: {
    id: Generated<number>;
    file_id: number;
    upload_id: string;
    name: string;
    origin: string;
    seen_at: string;
    /** For a file that was unpacked: its container, and where in that it lies. */
    parent_id: number | null;
    path: string | null;
  };
  /** The passwords that open a file, as a sealed list, for everyone (audience 0) or for one account. */
  container_passwords: { file_id: number; audience: number; sealed: string };
  /** The sightings of a file, summed up for everyone (audience 0) and for each account that uploaded it privately. */
  listings: {
    file_id: number;
    audience: number;
    name: string;
    /** Every name that this audience knows, in folded case, one a line. */
    searchable_names: string;
    origin: string;
    first_seen: string;
    last_seen: string;
    is_private: Flag;
    is_withheld: Flag;
  };
  /** What the search index is built from. */
  search_entries: { file_id: number; listed_since: string; terms: string };
  recent_files: { account_id: number; file_id: number; viewed_at: string };
}
