import type { ReactElement, ReactNode } from 'react';
import styles from './Page.module.scss';
import { Row, Stack } from './Stack';

interface PageProps {
  title: string;
  description?: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, description, actions, children }: PageProps): ReactElement {
  return (
    <Stack>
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
