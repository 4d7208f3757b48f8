import { useState, type ReactElement } from 'react';
import { useAppSelector } from '../../../../core';
import { Button, Card, HostileText, Note } from '../../../../ui';
import { selectFileNames } from '../../selectors';
import styles from './NamesCard.module.scss';

const NAMES_SHOWN = 10;

export function NamesCard(): ReactElement {
  const names = useAppSelector(selectFileNames);
  const [isExpanded, setIsExpanded] = useState(false);
  const toggle = names.length > NAMES_SHOWN && (
    <Button
      variant="empty"
      size="small"
      aria-expanded={isExpanded}
      onClick={() => setIsExpanded(!isExpanded)}
    >
      {isExpanded ? 'Show fewer' : `Show all ${names.length}`}
    </Button>
  );

  return (
    <Card title="Names" actions={toggle}>
      {names.length === 0 ? (
        <Note>No name is known.</Note>
      ) : (
        <ul className={styles.names}>
          {(isExpanded ? names : names.slice(0, NAMES_SHOWN)).map((name) => (
            <li key={name}>
              <HostileText text={name} />
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
