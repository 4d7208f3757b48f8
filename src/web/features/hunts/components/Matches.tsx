import { Crosshair } from 'lucide-react';
import type { ReactElement } from 'react';
import { PagedList, useAppSelector } from '../../../core';
import { Card, EmptyState, FileName, Muted, Truncated } from '../../../ui';
import { FileTable } from '../../file';
import { selectMatches } from '../selectors';
import type { Match } from '../types';

const renderName = ({ filename, rule }: Match): ReactElement => (
  <>
    <FileName name={filename} />
    <Truncated title={rule}>
      <Muted>rule {rule}</Muted>
    </Truncated>
  </>
);

export function Matches(): ReactElement {
  const empty = (
    <EmptyState
      icon={Crosshair}
      title="No matches"
      message="Files that a retro hunt or the live hunt finds are listed here."
    />
  );
  return (
    <Card title="Matches" flush>
      <PagedList listing={useAppSelector(selectMatches)} empty={empty}>
        {({ rows }) => <FileTable label="Matches" rows={rows} renderName={renderName} />}
      </PagedList>
    </Card>
  );
}
