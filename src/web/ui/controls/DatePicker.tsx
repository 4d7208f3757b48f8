import { ChevronLeft, ChevronRight } from 'lucide-react';
import moment, { type Moment } from 'moment';
import { useState, type KeyboardEvent, type ReactElement } from 'react';
import { Button } from './Button';
import { Calendar, DATE_FORMAT } from './Calendar';
import styles from './DatePicker.module.scss';
import { Select } from './Select';

const TIME_FORMAT = 'HH:mm';
const DATE_TIME_FORMAT = `${DATE_FORMAT} ${TIME_FORMAT}`;
const YEARS_BACK = 10;
const YEAR_COUNT = 50;
const SLOT_MINUTES = 30;
const SLOT_COUNT = 48;

const optionOf = <T extends string | number>(value: T) => ({ value, label: value });
const TIMES = Array.from({ length: SLOT_COUNT }, (_, slot) =>
  optionOf(
    moment
      .utc(0)
      .add(slot * SLOT_MINUTES, 'minutes')
      .format(TIME_FORMAT),
  ),
);

export interface DatePickerProps {
  label: string;
  /** `YYYY-MM-DD`, or `YYYY-MM-DD HH:mm` with `withTime`; in UTC. */
  value?: string;
  withTime?: boolean;
  onChange: (value: string) => void;
  onClose: () => void;
}

/** A dropdown under its positioned parent. It takes the focus when it opens. */
export function DatePicker({ label, value, withTime, onChange, onClose }: DatePickerProps): ReactElement {
  const parsed = moment.utc(value ?? '', [DATE_TIME_FORMAT, DATE_FORMAT], true);
  const selected = parsed.isValid() ? parsed : null;
  const [cursor, setCursor] = useState(() => selected ?? moment.utc());
  const time = selected?.format(TIME_FORMAT) ?? '00:00';
  const firstYear = moment.utc().year() - YEARS_BACK;
  const years = Array.from({ length: YEAR_COUNT }, (_, index) => optionOf(firstYear + index));

  const pick = (day: Moment, at: string): void =>
    onChange(withTime ? `${day.format(DATE_FORMAT)} ${at}` : day.format(DATE_FORMAT));
  const turn = (months: number): void => setCursor(cursor.clone().add(months, 'months'));
  const closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    onClose();
  };

  return (
    <div role="dialog" aria-label={label} className={styles.picker} tabIndex={-1} onKeyDown={closeOnEscape}>
      <div className={styles.header}>
        <strong aria-live="polite">{cursor.format('MMMM')}</strong>
        <Select
          label="Year"
          options={years}
          value={cursor.year()}
          placeholder={cursor.format('YYYY')}
          onChange={(year) => setCursor(cursor.clone().year(year))}
        />
        <Button
          variant="empty"
          size="small"
          icon={ChevronLeft}
          aria-label="Previous month"
          onClick={() => turn(-1)}
        />
        <Button
          variant="empty"
          size="small"
          icon={ChevronRight}
          aria-label="Next month"
          onClick={() => turn(1)}
        />
      </div>
      <Calendar cursor={cursor} selected={selected} onMove={setCursor} onPick={(day) => pick(day, time)} />
      {withTime && (
        <Select
          label="Time"
          options={TIMES}
          value={time}
          placeholder={time}
          onChange={(at) => pick(selected ?? cursor, at)}
        />
      )}
    </div>
  );
}
