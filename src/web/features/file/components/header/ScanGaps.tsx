import type { ReactElement } from 'react';
import type { Gap } from '../../../../../contract/schemas/files';
import { useFeature } from '../../../../core';
import { Callout, HostileText, Muted } from '../../../../ui';

/** What the scan left out. It shows under any verdict: a file that is suspicious in part may be worse in the rest. */
export function ScanGaps({ gaps }: { gaps: Gap[] }): ReactElement | null {
  const hasEngines = useFeature('engines');
  if (!hasEngines || gaps.length === 0) return null;
  return (
    <Callout tone="warning" title="This scan is incomplete">
      <ul aria-label="What was not scanned">
        {gaps.map(({ engine, reason, remedy }, index) => (
          <li key={index}>
            {engine && <strong>{engine}: </strong>}
            <HostileText text={reason} /> <Muted>{remedy}</Muted>
          </li>
        ))}
      </ul>
    </Callout>
  );
}
