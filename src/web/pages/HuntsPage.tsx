import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { ForAnalysts, HuntList } from '../features/hunts';
import { huntPath } from '../lib/paths';
import { ButtonLink, Page } from '../ui';

export default function HuntsPage(): ReactElement {
  const newHunt = (
    <ButtonLink to={huntPath('new')} variant="primary" icon={Plus}>
      New Hunt
    </ButtonLink>
  );
  return (
    <ForAnalysts>
      <Page
        title="Hunts"
        description="Your own YARA rules, run over new files and stored ones. A hunt never changes a verdict."
        actions={newHunt}
      >
        <HuntList />
      </Page>
    </ForAnalysts>
  );
}
