import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Tone } from '../styles/tone';
import styles from './Callout.module.scss';

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface CalloutProps {
  tone?: Tone;
  title?: string;
  role?: 'alert' | 'status';
  children?: ReactNode;
}

export function Callout({ tone = 'neutral', title, role, children }: CalloutProps): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div className={styles.callout} data-tone={tone} role={role}>
      <Icon size={16} />
      <div>
        {title && <strong className={styles.title}>{title}</strong>}
        {children}
      </div>
    </div>
  );
}
