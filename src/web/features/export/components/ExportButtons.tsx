import { FileDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAppDispatch, useAppSelector, useFeature } from '../../../core';
import { Button } from '../../../ui';
import { selectRunningExport } from '../selectors';
import { exportRequested, type ExportJob } from '../slice';

const FORMATS = ['csv', 'json'] as const;

export function ExportButtons({ subject }: Pick<ExportJob, 'subject'>): ReactNode {
  const dispatch = useAppDispatch();
  const running = useAppSelector(selectRunningExport);
  if (!useFeature('export')) return null;
  return FORMATS.map((format) => (
    <Button
      key={format}
      size="small"
      icon={FileDown}
      aria-label={`Export as ${format.toUpperCase()}`}
      title="Exports every page"
      disabled={running !== null}
      isWorking={running?.subject === subject && running.format === format}
      onClick={() => dispatch(exportRequested({ subject, format }))}
    >
      {format.toUpperCase()}
    </Button>
  ));
}
