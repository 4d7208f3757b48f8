import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Tone } from '../styles/tone';
import styles from './Badge.module.scss';

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

/** A state, in a word. */
export function Badge({
  tone = 'neutral',
  icon: Icon,
  title,
  children,
}: BadgeProps & { title?: string }): ReactElement {
  return (
    <span className={styles.badge} data-tone={tone} title={title}>
      {Icon && <Icon size={13} />}
      {children}
    </span>
  );
}

/** A tag that leads somewhere. */
export function Chip({ to, icon: Icon, children }: Omit<BadgeProps, 'tone'> & { to: string }): ReactElement {
  return (
    <Link to={to} className={styles.chip}>
      {Icon && <Icon size={13} />}
      <span>{children}</span>
    </Link>
  );
}
