import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import styles from './Steps.module.scss';

export function Steps({ steps, current }: { steps: readonly string[]; current: number }): ReactElement {
  return (
    <ol className={styles.steps} aria-label="Steps">
      {steps.map((step, index) => (
        <li key={step} aria-current={index === current ? 'step' : undefined}>
          <span className={styles.number} data-tone={index <= current ? 'accent' : 'neutral'}>
            {index < current ? <Check size={13} /> : index + 1}
          </span>
          {step}
        </li>
      ))}
    </ol>
  );
}
