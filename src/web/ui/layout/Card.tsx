import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import styles from './Card.module.scss';
import { Row } from './Stack';

interface CardProps {
  title?: string;
  /** At the far end of the title's line. */
  actions?: ReactNode;
  /** For content that runs from edge to edge, such as a table. */
  flush?: boolean;
  children: ReactNode;
}

/** On its own, for a card whose title comes with its data. */
export function CardHeader({ title, actions }: Pick<CardProps, 'title' | 'actions'>): ReactElement {
  return (
    <div className={styles.header}>
      <h2>{title}</h2>
      {actions && <Row>{actions}</Row>}
    </div>
  );
}

export function Card({ title, actions, flush, children }: CardProps): ReactElement {
  return (
    <section className={clsx(styles.card, flush && styles.flush)} aria-label={title}>
      {title && <CardHeader title={title} actions={actions} />}
      {flush ? children : <div className={styles.body}>{children}</div>}
    </section>
  );
}
