import type { ReactElement } from 'react';
import styles from './ProgressBar.module.scss';

/** Without a percentage it shows only that work goes on. */
export function ProgressBar({ label, percent }: { label: string; percent?: number }): ReactElement {
  const isKnown = percent !== undefined;
  return (
    <div className={styles.progress}>
      <div role="progressbar" aria-label={label} aria-valuenow={percent} className={styles.track}>
        <div
          className={isKnown ? styles.fill : styles.sweep}
          style={isKnown ? { width: `${percent}%` } : undefined}
        />
      </div>
      {isKnown && <span>{percent}%</span>}
    </div>
  );
}
