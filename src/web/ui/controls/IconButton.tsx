import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { Tooltip } from '../overlays/Tooltip';
import { Button } from './Button';

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
}

/** An action in a table's row, which says what it does on hover and on focus. */
export function IconButton({ icon, label, onClick }: IconButtonProps): ReactElement {
  return (
    <Tooltip text={label}>
      <Button variant="empty" size="small" icon={icon} aria-label={label} onClick={onClick} />
    </Tooltip>
  );
}
