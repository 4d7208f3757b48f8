import type { ReactElement, ReactNode } from 'react';
import { revealInvisible } from '../../lib/hostileText';
import styles from './Page.module.scss';
import { Row, Stack } from './Stack';

interface PageProps {
  title: string;
  description?: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** Names the browser's tab. */
export function PageTitle({ text }: { text: string }): ReactElement {
  return <title>{`${revealInvisible(text)} · Assay`}</title>;
}

export function Page({ title, description, actions, children }: PageProps): ReactElement {
  return (
    <Stack>
      <PageTitle text={title} />
      <header className={styles.header}>
        <div>
          <h1>{title}</h1>
          {description && <p>{description}</p>}
        </div>
        {actions && <Row>{actions}</Row>}
      </header>
      {children}
    </Stack>
  );
}
