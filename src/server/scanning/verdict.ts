import type { Gap, MalwareStatus } from '../../contract/schemas/files';
import type { Finding } from '../../contract/schemas/scans';
import type { EngineResult, ScanReport, Verdict } from './types';

const NO_ENGINES: Gap = {
  engine: null,
  reason: 'No engine is enabled.',
  remedy: 'Add a rule pack or start ClamAV, then rescan the file.',
};

const findingsOf = (result: EngineResult): Finding[] => (result.state === 'failed' ? [] : result.findings);

function statusOf(findings: Finding[], gaps: Gap[]): MalwareStatus {
  if (findings.some(({ severity }) => severity === 'malicious')) return 'malicious';
  if (findings.some(({ severity }) => severity === 'suspicious')) return 'suspicious';
  return gaps.length === 0 ? 'clean' : 'none';
}

export function decideVerdict({ results, gaps: unseen }: Pick<ScanReport, 'results' | 'gaps'>): Verdict {
  const failures = results.flatMap((result) =>
    result.state === 'failed' ? [{ engine: result.name, reason: result.reason, remedy: result.remedy }] : [],
  );
  const gaps = [...(results.length === 0 ? [NO_ENGINES] : failures), ...unseen];
  const findings = results.flatMap(findingsOf);
  return {
    status: statusOf(findings, gaps),
    enginesDetected: results.filter(({ state }) => state === 'detected').length,
    enginesFinished: results.length - failures.length,
    tags: [...new Set(findings.flatMap(({ tags }) => tags))].sort(),
    gaps,
  };
}

/** The name of the engine's gravest finding; empty when it found nothing. */
export function threatName(result: EngineResult): string {
  const findings = findingsOf(result);
  const gravest =
    findings.find(({ severity }) => severity === 'malicious') ??
    findings.find(({ severity }) => severity === 'suspicious');
  return gravest?.name ?? '';
}
