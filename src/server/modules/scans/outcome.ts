import { fromJson, toJson } from '../../platform/database/tables/columns';
import { now } from '../../platform/time';
import { decideVerdict, threatName, type EngineResult, type ScanReport } from '../../scanning';
import type { Outcome, StoredResult } from './repository';

function toStored(fileId: number, result: EngineResult, scannedAt: string): StoredResult[] {
  if (result.state === 'failed') return [];
  const threats = result.findings.filter(({ severity }) => severity !== 'info');
  return [
    {
      file_id: fileId,
      engine: result.name,
      threat: threatName(result),
      searchable_threats: threats.map(({ name }) => name.toLowerCase()).join('\n'),
      findings: toJson(result.findings),
      signature_count: result.signatureCount,
      def_time: result.defTime,
      scanned_at: scannedAt,
    },
  ];
}

const toDetection = (stored: StoredResult): EngineResult => ({
  name: stored.engine,
  signatureCount: stored.signature_count,
  defTime: stored.def_time,
  state: 'detected',
  findings: fromJson(stored.findings),
});

/** What a report means for a file. An engine that failed keeps its earlier detection: an outage must not acquit. */
export function outcomeOf(fileId: number, report: ScanReport, earlier: StoredResult[]): Outcome {
  const scannedAt = now();
  const failed = report.results.filter(({ state }) => state === 'failed').map(({ name }) => name);
  const kept = earlier.filter(({ engine, threat }) => threat !== '' && failed.includes(engine));
  return {
    facts: report.facts,
    verdict: decideVerdict({ results: [...report.results, ...kept.map(toDetection)], gaps: report.gaps }),
    results: [...report.results.flatMap((result) => toStored(fileId, result, scannedAt)), ...kept],
    scannedAt,
  };
}
