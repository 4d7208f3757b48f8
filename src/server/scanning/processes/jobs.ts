import { analyzeFile } from '../analyzers/analysis';
import { readFacts } from '../analyzers/facts';
import { unpack } from '../unpacking/unpack';
import { checkHunt, matchHunt } from '../yara/huntJobs';
import { checkPack, scanWithPack } from '../yara/jobs';

/** What a scan process can be asked to do. Arguments and results are plain data. */
export const JOBS = {
  readFacts,
  analyzeFile,
  unpack,
  checkPack,
  scanWithPack,
  checkHunt,
  matchHunt,
};

export type Jobs = typeof JOBS;

export type RunJob = <Name extends keyof Jobs>(
  name: Name,
  ...args: Parameters<Jobs[Name]>
) => Promise<Awaited<ReturnType<Jobs[Name]>>>;

export interface JobRequest {
  name: keyof Jobs;
  args: unknown[];
}

export type JobReply = { surplusBytes: number } & ({ value: unknown } | { error: string });
