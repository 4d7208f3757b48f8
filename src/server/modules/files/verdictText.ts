import type { MalwareStatus } from '../../../contract/schemas/files';
import type { ScanResult } from '../../../contract/schemas/scans';
import { counted, withVisibleMarks } from '../../platform/text';
import { verdictOf } from './views';
import type { VisibleFile } from './visibility';

export const VERDICT_WORDS: Record<MalwareStatus, string> = {
  malicious: 'malicious',
  suspicious: 'suspicious',
  clean: 'clean',
  none: 'not fully scanned',
};

export const verdictWord = (file: VisibleFile): string => VERDICT_WORDS[verdictOf(file).malware_status];

function describeResult({ av_name, signature_count, threat_found }: ScanResult): string {
  const size = signature_count == null ? '' : ` (${counted(signature_count, 'signature')})`;
  return `  ${av_name}${size}: ${threat_found || 'nothing found'}`;
}

/** A verdict for a mail. It names the engines, because 'clean' is worth only as much as they are. */
export function describeVerdict(file: VisibleFile, results: ScanResult[], dashboardUrl: string): string {
  const { avscan_score, gaps } = verdictOf(file);
  return [
    `File:     ${file.name}`,
    `SHA-256:  ${file.sha256}`,
    `Verdict:  ${verdictWord(file)} (${avscan_score})`,
    '',
    'Engines:',
    ...results.map(describeResult),
    ...gaps.map(({ engine, reason }) => `  ${engine ?? 'Not scanned'}: ${reason}`),
    '',
    `${dashboardUrl}/files/${file.sha1}`,
  ]
    .map(withVisibleMarks)
    .join('\n');
}
