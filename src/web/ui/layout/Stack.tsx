import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import styles from './Stack.module.scss';

interface Props {
  children: ReactNode;
}

/** One under the other. */
export function Stack({ tight, children }: Props & { tight?: boolean }): ReactElement {
  return <div className={clsx(styles.stack, tight && styles.tight)}>{children}</div>;
}

/** Side by side, on one line unless it `wraps`. */
export function Row({ wraps, children }: Props & { wraps?: boolean }): ReactElement {
  return <div className={clsx(styles.row, wraps && styles.wraps)}>{children}</div>;
}

/** The buttons that end a form or a dialog. */
export function Actions({ children }: Props): ReactElement {
  return <div className={clsx(styles.row, styles.end)}>{children}</div>;
}

/** A wide column and a narrow one, which goes below it on a narrow screen. */
export function Columns({ aside, children }: Props & { aside: ReactNode }): ReactElement {
  return (
    <div className={styles.columns}>
      <Stack>{children}</Stack>
      <Stack>{aside}</Stack>
    </div>
  );
}
