import type { ReactElement } from 'react';
import { useAppSelector, useFeature, type Verdict } from '../../../../core';
import { countOf, readScore, type Score } from '../../../../lib/display';
import { dataOf } from '../../../../lib/loadable';
import { Gauge, Truncated, verdictLook, verdictName } from '../../../../ui';
import { selectDetections } from '../../selectors';
import type { FileDetails, ScanResult } from '../../types';
import { ThreatName } from '../searchLinks';
import styles from './VerdictBanner.module.scss';

const describeEngine = ({ avName, signatureCount }: ScanResult): string =>
  signatureCount === null ? avName : `${avName} (${countOf(signatureCount, 'rule')})`;

function explain(
  status: Verdict,
  { detected, total, isKnown }: Score,
  lookedAt: ScanResult[],
): string | null {
  if (status === 'clean' && lookedAt.length > 0) {
    return `No match in ${new Intl.ListFormat('en').format(lookedAt.map(describeEngine))}.`;
  }
  if (status === 'clean') return 'No engine found a threat.';
  if (status === 'malicious' || status === 'suspicious') {
    return isKnown ? `${detected} of ${countOf(total, 'engine')} flagged this file.` : null;
  }
  return 'There is no verdict. Do not take this file for clean.';
}

export function VerdictBanner({ file }: { file: FileDetails }): ReactElement {
  const hasEngines = useFeature('engines');
  const results = dataOf(useAppSelector(selectDetections)) ?? [];
  const status = file.malwareStatus;
  const score = readScore(file.avscanScore);
  const threats = results.filter(({ threatFound }) => threatFound);
  const named = threats.find(({ findings }) => findings.some(({ severity }) => severity === status));
  const threat = (named ?? threats[0])?.threatFound;
  const noVerdict = hasEngines && score.isKnown && score.total > 0 ? 'Partly scanned' : 'Not Scanned';

  return (
    <section aria-label="Verdict" className={styles.banner} data-tone={verdictLook(status).tone}>
      <Gauge status={status} detected={score.detected} total={score.total} />
      <div aria-live="polite">
        <strong>{status === 'none' ? noVerdict : verdictName(status)}</strong>
        <p>{explain(status, score, hasEngines ? results : [])}</p>
        {threat && (
          <Truncated title={threat}>
            <code>
              <ThreatName name={threat} />
            </code>
          </Truncated>
        )}
      </div>
    </section>
  );
}
