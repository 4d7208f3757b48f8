import type { Finding, Severity } from '../../contract/schemas/scans';
import type { EngineInfo, EngineResult, ScanGap } from './types';

const GRAVEST_FIRST: Severity[] = ['malicious', 'suspicious', 'info'];

export const isThreat = ({ severity }: Finding): boolean => severity !== 'info';

export const gravestFirst = (findings: Finding[]): Finding[] =>
  GRAVEST_FIRST.flatMap((severity) => findings.filter((finding) => finding.severity === severity));

export const findingsOf = (result: EngineResult): Finding[] =>
  result.state === 'failed' ? [] : result.findings;

export const resultOf = (
  { name, signatureCount, defTime, vouches }: EngineInfo,
  findings: Finding[],
): EngineResult => ({
  name,
  signatureCount,
  defTime,
  vouches,
  state: findings.some(isThreat) ? 'detected' : 'undetected',
  findings,
});

export type Failure = Extract<EngineResult, { state: 'failed' }>;

export const gapOf = ({ name, reason, remedy, path }: Failure): ScanGap => ({
  engine: name,
  reason,
  remedy,
  path,
});

export const needsPassword = ({ gaps }: { gaps: ScanGap[] }): boolean =>
  gaps.some((gap) => gap.needs_password);

const silenced = (finding: Finding): Finding =>
  finding.severity === 'suspicious' ? { ...finding, severity: 'info' } : finding;

/** On a known-good file heuristics only tag; a named threat stands. A list that does not know the file has no result. */
export function heedKnownGood(results: EngineResult[]): EngineResult[] {
  const heard = results.filter((result) => !result.vouches || findingsOf(result).length > 0);
  if (!heard.some(({ vouches }) => vouches)) return heard;
  return heard.map((result) =>
    result.state === 'detected' ? resultOf(result, result.findings.map(silenced)) : result,
  );
}
