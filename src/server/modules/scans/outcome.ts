import type { Finding } from '../../../contract/schemas/scans';
import { fromJson, toJson } from '../../platform/database/tables/columns';
import { now } from '../../platform/time';
import { decideVerdict, threatName, type EngineResult, type ScanReport } from '../../scanning';
import { findingsOf, isThreat, needsPassword, resultOf } from '../../scanning/results';
import { CONCEALED, concealFinding } from './concealment';
import type { Outcome, StoredResult } from './repository';

const toStored = (fileId: number, result: EngineResult, scannedAt: string): StoredResult => ({
  file_id: fileId,
  engine: result.name,
  threat: threatName(result),
  searchable_threats: [
    ...new Set(
      findingsOf(result)
        .filter(isThreat)
        .map(({ name }) => name.toLowerCase()),
    ),
  ].join('\n'),
  findings: toJson(findingsOf(result)),
  signature_count: result.signatureCount,
  def_time: result.defTime,
  scanned_at: scannedAt,
});

function hashesIn({ members }: ScanReport, hashes = new Set<string>()): Set<string> {
  for (const { sample, report } of members)
    if (!hashes.has(sample.sha1)) hashesIn(report, hashes.add(sample.sha1));
  return hashes;
}

/** Threats that an earlier scan found in members which this one did not reach. */
function outOfReach(report: ScanReport, findings: Finding[]): Finding[] {
  if (report.gaps.length === 0 || findings.length === 0) return [];
  const reached = hashesIn(report);
  return findings
    .filter(isThreat)
    .filter(({ member }) =>
      member?.hash ? !reached.has(member.hash) : member?.path === CONCEALED.path && needsPassword(report),
    );
}

/**
 * What a report means for a file. What was not looked at cannot acquit: an engine that failed keeps its
 * earlier detection, with its date, and so do members that could not be unpacked this time.
 */
export function outcomeOf(fileId: number, report: ScanReport, earlier: StoredResult[]): Outcome {
  const scannedAt = now();
  const kept = (findings: Finding[]): Finding[] =>
    needsPassword(report) ? findings.map(concealFinding) : findings;

  const standing = report.results.flatMap((result) => {
    const before = earlier.find(({ engine, threat }) => engine === result.name && threat !== '');
    const findings = before ? fromJson(before.findings) : [];
    if (result.state !== 'failed') {
      const missing = findings.filter(({ name }) => !result.findings.some((found) => found.name === name));
      return {
        result: resultOf(result, [...result.findings, ...kept(outOfReach(report, missing))]),
        scannedAt,
      };
    }
    if (!before) return [];
    const info = { name: result.name, signatureCount: before.signature_count, defTime: before.def_time };
    return { result: resultOf(info, kept(findings)), scannedAt: before.scanned_at };
  });
  const failures = report.results.filter(({ state }) => state === 'failed');
  return {
    facts: report.facts,
    verdict: decideVerdict({
      results: [...failures, ...standing.map(({ result }) => result)],
      gaps: report.gaps,
    }),
    results: standing.map((one) => toStored(fileId, one.result, one.scannedAt)),
    scannedAt,
  };
}
