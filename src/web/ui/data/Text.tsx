import type { ReactElement, ReactNode } from 'react';
import styles from './Text.module.scss';

interface Props {
  children: ReactNode;
}

/** Text that supports what stands near it. */
export function Note({ role, children }: Props & { role?: 'status' }): ReactElement {
  return (
    <p className={styles.note} role={role}>
      {children}
    </p>
  );
}

export function Muted({ children }: Props): ReactElement {
  return <span className={styles.muted}>{children}</span>;
}

/** One line that ends in an ellipsis where it does not fit. */
export function Truncated({ title, children }: Props & { title?: string }): ReactElement {
  return (
    <span className={styles.truncated} title={title}>
      {children}
    </span>
  );
}

export function CodeBlock({ children }: Props): ReactElement {
  return <pre className={styles.code}>{children}</pre>;
}

export function ScreenReaderOnly({ children }: Props): ReactElement {
  return <span className={styles.hidden}>{children}</span>;
}
