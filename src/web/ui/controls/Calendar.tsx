import clsx from 'clsx';
import moment, { type Moment } from 'moment';
import { useEffect, useRef, type KeyboardEvent, type ReactElement } from 'react';
import styles from './Calendar.module.scss';

export const DATE_FORMAT = 'YYYY-MM-DD';

const WEEKDAYS = ['Mo', 'Tu', 'We', 'Th', 'Fr', 'Sa', 'Su'];
const SHOWN_DAYS = 6 * WEEKDAYS.length;
const STEPS: Partial<Record<string, [number, 'days' | 'months']>> = {
  ArrowLeft: [-1, 'days'],
  ArrowRight: [1, 'days'],
  ArrowUp: [-7, 'days'],
  ArrowDown: [7, 'days'],
  PageUp: [-1, 'months'],
  PageDown: [1, 'months'],
};

interface CalendarProps {
  /** The day that the keyboard is on; its month is the one shown. */
  cursor: Moment;
  selected: Moment | null;
  onMove: (day: Moment) => void;
  onPick: (day: Moment) => void;
}

export function Calendar({ cursor, selected, onMove, onPick }: CalendarProps): ReactElement {
  const cursorButton = useRef<HTMLButtonElement>(null);
  // The focus follows the cursor at first and after a key, but not when the month buttons move it.
  const shouldFocus = useRef(true);
  useEffect(() => {
    if (shouldFocus.current) cursorButton.current?.focus();
    shouldFocus.current = false;
  }, [cursor]);

  const handleKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    shouldFocus.current = true;
    onMove(cursor.clone().add(...step));
  };

  const first = cursor.clone().startOf('month').startOf('isoWeek');
  const days = Array.from({ length: SHOWN_DAYS }, (_, index) => first.clone().add(index, 'days'));
  return (
    <div className={styles.calendar} onKeyDown={handleKeyDown}>
      {WEEKDAYS.map((weekday) => (
        <span key={weekday} aria-hidden>
          {weekday}
        </span>
      ))}
      {days.map((day, cell) => (
        <button
          key={cell}
          type="button"
          ref={day.isSame(cursor, 'day') ? cursorButton : undefined}
          tabIndex={day.isSame(cursor, 'day') ? 0 : -1}
          className={clsx(!day.isSame(cursor, 'month') && styles.outside)}
          aria-label={day.format('D MMMM YYYY')}
          aria-pressed={selected?.isSame(day, 'day') ?? false}
          aria-current={day.isSame(moment.utc(), 'day') ? 'date' : undefined}
          onClick={() => onPick(day)}
        >
          {day.date()}
        </button>
      ))}
    </div>
  );
}
