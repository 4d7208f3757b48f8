import { CirclePause, Radio, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '../../../ui';
import type { HuntSummary, RetroHunt } from '../types';

export const RETRO_WORDS: Record<RetroHunt['processingStatus'], string> = {
  queued: 'Waiting',
  scanning: 'Running',
  completed: 'Finished',
  cancelled: 'Cancelled',
  error: 'Stopped',
};

export const percentOf = ({ filesScanned, filesSkipped, filesTotal }: RetroHunt): number =>
  Math.floor((100 * (filesScanned + filesSkipped)) / Math.max(filesTotal, 1));

export function LiveBadge({ hunt: { isLive, problem } }: { hunt: HuntSummary }): ReactElement {
  const icon = isLive ? Radio : CirclePause;
  return (
    <Badge
      tone={isLive ? 'accent' : 'neutral'}
      icon={problem ? TriangleAlert : icon}
      title={problem ?? undefined}
    >
      {isLive ? 'On' : 'Off'}
      {problem && ', has a problem'}
    </Badge>
  );
}
