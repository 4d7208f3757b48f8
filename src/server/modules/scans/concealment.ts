// A verdict is the same for all who have a file. What lies behind a password is only for those who know it.
import type { MemberRef } from '../../../contract/schemas/files';
import type { Finding } from '../../../contract/schemas/scans';
import type { ScanReport } from '../../scanning';

export const CONCEALED: MemberRef = { path: '(encrypted contents)', hash: null };

export const concealFinding = (finding: Finding): Finding =>
  finding.member ? { ...finding, member: CONCEALED, strings: undefined } : finding;

export const concealContents = (report: ScanReport): ScanReport => ({
  ...report,
  results: report.results.map((result) =>
    result.state === 'failed'
      ? { ...result, path: undefined }
      : { ...result, findings: result.findings.map(concealFinding) },
  ),
  gaps: report.gaps.map((gap) => ({ ...gap, path: undefined })),
});
