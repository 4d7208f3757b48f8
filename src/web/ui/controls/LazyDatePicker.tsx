import { lazy, Suspense, type ReactElement } from 'react';
import type { DatePickerProps } from './DatePicker';

// moment is fetched only when a picker opens.
const DatePicker = lazy(async () => ({
  default: (await import(/* webpackChunkName: "date-picker" */ './DatePicker')).DatePicker,
}));

export function LazyDatePicker(props: DatePickerProps): ReactElement {
  return (
    <Suspense>
      <DatePicker {...props} />
    </Suspense>
  );
}
