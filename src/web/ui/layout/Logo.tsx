import type { ReactElement } from 'react';
import styles from './Logo.module.scss';

/** An A whose bar is a scan line. public/favicon.svg is the same drawing. */
export function Logo(): ReactElement {
  return (
    <span className={styles.logo}>
      <svg viewBox="0 0 32 32" aria-hidden>
        <rect width="32" height="32" rx="8" />
        <path d="M8.5 24 16 7.5 23.5 24M6.5 18.5h19" />
      </svg>
      Assay
    </span>
  );
}
