import type { ReactElement } from 'react';
import styles from './Time.module.scss';

interface TimeProps {
  value: string | null | undefined;
  /** `compact` is for a table: it leaves the zone to the tooltip, and on a narrow screen the hour too. */
  format?: 'full' | 'compact' | 'day';
  fallback?: string;
}

const WITHOUT_ZONE = /\d\d:\d\d(:\d\d(\.\d+)?)?$/;

/** Always in UTC, as the search's dates are, so that colleagues in two zones read the same time. */
export function Time({ value, format = 'full', fallback = '-' }: TimeProps): ReactElement {
  const hasNoZone = value && WITHOUT_ZONE.test(value) && !/[+-]\d\d:\d\d$/.test(value);
  const date = new Date(hasNoZone ? `${value}Z` : (value ?? ''));
  if (Number.isNaN(date.getTime())) return <>{value || fallback}</>;

  const iso = date.toISOString();
  const [day, clock = ''] = iso.split(/[T.]/);
  return (
    <time dateTime={iso} title={`${day} ${clock} UTC`}>
      {day}
      {format === 'full' && ` ${clock.slice(0, 5)} UTC`}
      {format === 'compact' && <span className={styles.hour}> {clock.slice(0, 5)}</span>}
    </time>
  );
}
