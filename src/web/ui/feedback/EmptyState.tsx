import { Inbox, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Tone } from '../styles/tone';
import styles from './EmptyState.module.scss';

interface EmptyStateProps {
  title: string;
  message?: ReactNode;
  action?: ReactNode;
  icon?: LucideIcon;
  tone?: Tone;
  /** `h1` when it is all that the screen shows. */
  heading?: 'h1' | 'h2';
}

export function EmptyState(props: EmptyStateProps): ReactElement {
  const { title, message, action, icon: Icon = Inbox, tone = 'neutral', heading: Heading = 'h2' } = props;
  return (
    <div className={styles.empty}>
      <span className={styles.icon} data-tone={tone}>
        <Icon size={20} />
      </span>
      <Heading className={styles.title}>{title}</Heading>
      {message && <p>{message}</p>}
      {action && <div className={styles.action}>{action}</div>}
    </div>
  );
}
