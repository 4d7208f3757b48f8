import type { ReactElement, ReactNode } from 'react';
import styles from './Facts.module.scss';

/** Rows of a label and its value, for a flush card. */
export function Facts({
  labelWidth = 104,
  children,
}: {
  labelWidth?: number;
  children: ReactNode;
}): ReactElement {
  return (
    <dl className={styles.facts} style={{ gridTemplateColumns: `${labelWidth}px minmax(0, 1fr)` }}>
      {children}
    </dl>
  );
}

/** A value that is missing shows as `-`. */
export function Fact({ label, children }: { label: string; children?: ReactNode }): ReactElement {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children == null || children === '' ? '-' : children}</dd>
    </div>
  );
}
