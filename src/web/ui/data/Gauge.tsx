import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import styles from './Gauge.module.scss';
import { verdictLook } from './Verdict';

interface GaugeProps {
  status: string;
  detected: number;
  total: number;
}

/** A ring that fills with the share of engines that detected the file. */
export function Gauge({ status, detected, total }: GaugeProps): ReactElement {
  const isClean = status === 'clean';
  const share = isClean ? 1 : detected / Math.max(total, 1);
  return (
    <div
      role="img"
      aria-label={`Score: ${detected} of ${total}`}
      className={styles.gauge}
      data-tone={verdictLook(status).tone}
    >
      <svg viewBox="0 0 100 100" className={styles.ring}>
        <circle cx="50" cy="50" r="45" className={styles.track} />
        {share > 0 && <circle cx="50" cy="50" r="45" pathLength="1" strokeDasharray={`${share} 1`} />}
      </svg>
      {isClean ? <Check size={30} className={styles.check} /> : <strong>{detected}</strong>}
      <span>{isClean ? `${detected} / ${total}` : `/ ${total}`}</span>
    </div>
  );
}
