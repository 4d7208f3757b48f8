import type { Indicator } from '../../contract/schemas/analysis';
import type { Gap, MalwareStatus, MemberRef } from '../../contract/schemas/files';
import type { Finding } from '../../contract/schemas/scans';
import type { RunJob } from './processes/jobs';

/** A file on this machine's disk. `name` is what its submitter called it, and is hostile text. */
export interface Sample {
  path: string;
  name: string;
  size: number;
  md5: string;
  sha1: string;
  sha256: string;
}

/** What is true of the bytes, whatever the engines say. Null where it does not apply or could not be read. */
export interface FileFacts {
  fileType: string | null;
  magicType: string | null;
  mimeType: string | null;
  typeGuesses: string[];
  creationTime: string | null;
  imphash: string | null;
  ssdeep: string | null;
  tlsh: string | null;
  indicators: Indicator[];
}

export interface EngineInfo {
  /** Unique among the engines, and shown to users. */
  name: string;
  signatureCount: number | null;
  /** The date of its signatures. */
  defTime: string | null;
  /** It knows good files. Its finding silences heuristics, and it has no part in the score. */
  vouches?: boolean;
}

export interface ScanContext {
  facts: FileFacts;
  /** Runs a job in a scan process, where all parsing of a sample belongs. */
  runJob: RunJob;
  timeLimitMs: number;
  /** Assay found encryption inside, and has either scanned what is behind it or recorded the gap. */
  hasEncryptedContents: boolean;
}

/** One source of verdicts. */
export interface EngineSpec extends EngineInfo {
  /** What it found. When it did not look at the whole file, it throws, best an `EngineFailure`. */
  scan(sample: Sample, context: ScanContext): Promise<Finding[]>;
}

export type EngineOutcome =
  | { state: 'detected'; findings: Finding[] }
  // Its findings, if any, are all `info`: they only tag the file.
  | { state: 'undetected'; findings: Finding[] }
  | { state: 'failed'; reason: string; remedy: string; path?: string };

export type EngineResult = EngineInfo & EngineOutcome;

/** With a `path`, it is about something inside the file. */
export type ScanGap = Gap & { path?: string };

/** What is known of a member from before. */
export interface Recollection {
  /** For rules to test, in place of its path. */
  name?: string;
  passwords: string[];
}

export interface ScanOptions {
  /** Where members are unpacked to. It is made when it is needed, and the caller removes it. */
  folder: string;
  passwords?: string[];
  recall?(member: Sample): Promise<Recollection>;
  signal?: AbortSignal;
}

export interface Member {
  path: string;
  sample: Sample;
  report: ScanReport;
}

/** Its results and gaps cover all that is inside the file, too. */
export interface ScanReport {
  facts: FileFacts;
  results: EngineResult[];
  /** What no engine could look at, such as the inside of an archive that was not opened. */
  gaps: ScanGap[];
  /** Containers with the same bytes share one list. */
  members: Member[];
  /** Those that it took to open the contents, and that cannot be told from the file itself. */
  passwords: string[];
  hasEncryptedContents: boolean;
}

export interface Verdict {
  status: MalwareStatus;
  enginesDetected: number;
  enginesFinished: number;
  tags: string[];
  /** The report's gaps, and one for each engine that failed. */
  gaps: Gap[];
  /** Where inside the file its verdict comes from. */
  worstMember: MemberRef | null;
}
