import { LoaderCircle } from 'lucide-react';
import type { ReactElement } from 'react';
import styles from './Spinner.module.scss';

export function Spinner({ size = 20 }: { size?: number }): ReactElement {
  return <LoaderCircle size={size} className={styles.spinner} />;
}

/** Fills the place of content that is on its way. */
export function Loading({ label = 'Loading…' }: { label?: string }): ReactElement {
  return (
    <div role="status" className={styles.loading}>
      <Spinner />
      {label}
    </div>
  );
}
