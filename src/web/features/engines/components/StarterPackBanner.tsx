import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { Copyable, useAppSelector } from '../../../core';
import { selectAddRulesCommand } from '../selectors';
import styles from './StarterPackBanner.module.scss';

export function StarterPackBanner(): ReactElement | null {
  const command = useAppSelector(selectAddRulesCommand);
  if (!command) return null;
  return (
    <aside aria-label="Few signatures" className={styles.banner} data-tone="warning">
      <p>
        <TriangleAlert size={15} />
        <span>
          <strong>Only the starter pack is scanning, so ‘clean’ means little.</strong> Add signatures:
        </span>
      </p>
      <Copyable name="the command" text={command} truncate />
    </aside>
  );
}
