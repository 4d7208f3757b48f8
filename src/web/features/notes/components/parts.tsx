import { Lock } from 'lucide-react';
import { Fragment, type ReactElement } from 'react';
import { Badge, HostileText } from '../../../ui';
import styles from './Notes.module.scss';

/** An analyst's words, which often quote a sample. Line breaks and tabs stay; other invisible characters show. */
export function Prose({ text }: { text: string }): ReactElement {
  return (
    <p className={styles.prose}>
      {text.split(/((?:\r?\n|\t)+)/).map((part, index) => (
        <Fragment key={index}>{index % 2 === 1 ? part : <HostileText text={part} />}</Fragment>
      ))}
    </p>
  );
}

export function OnlyYou(): ReactElement {
  return (
    <Badge icon={Lock} title="Made while the file was private, so nobody else sees it">
      Only you
    </Badge>
  );
}
