import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAppSelector } from '../../../core';
import { Card, EmptyState } from '../../../ui';
import { selectIsViewer } from '../../auth';

/** A viewer has no way here in the navigation, but may follow a colleague's link. */
export function ForAnalysts({ children }: { children: ReactNode }): ReactNode {
  if (!useAppSelector(selectIsViewer)) return children;
  return (
    <Card>
      <EmptyState
        heading="h1"
        icon={Lock}
        title="Your account is a viewer, and viewers cannot hunt"
        message="An administrator can change your role."
      />
    </Card>
  );
}
