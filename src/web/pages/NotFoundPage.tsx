import { Compass } from 'lucide-react';
import type { ReactElement } from 'react';
import { PATHS } from '../lib/paths';
import { ButtonLink, Card, EmptyState } from '../ui';

export default function NotFoundPage(): ReactElement {
  const action = (
    <ButtonLink to={PATHS.search} variant="primary">
      Go to Search
    </ButtonLink>
  );
  return (
    <Card>
      <EmptyState
        heading="h1"
        icon={Compass}
        title="Page not found"
        message="There is nothing at this address."
        action={action}
      />
    </Card>
  );
}
