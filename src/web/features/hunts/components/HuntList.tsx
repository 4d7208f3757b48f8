import { Crosshair } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { PagedList, useAppSelector } from '../../../core';
import { huntPath } from '../../../lib/paths';
import { Card, EmptyState, HostileText, Muted, Table, Time, Truncated, type Column } from '../../../ui';
import { isUnderway } from '../retro';
import { selectList } from '../selectors';
import type { HuntSummary } from '../types';
import { LiveBadge, percentOf, RETRO_WORDS } from './status';

function describeRetro({ retro }: HuntSummary): ReactNode {
  if (!retro) return <Muted>Never run</Muted>;
  return RETRO_WORDS[retro.processingStatus] + (isUnderway(retro) ? `, ${percentOf(retro)}%` : '');
}

const COLUMNS: Column<HuntSummary>[] = [
  {
    header: 'Name',
    render: ({ id, name }) => (
      <Link to={huntPath(id)}>
        <Truncated>
          <HostileText text={name} />
        </Truncated>
      </Link>
    ),
  },
  { header: 'Live Hunt', width: 170, render: (hunt) => <LiveBadge hunt={hunt} /> },
  { header: 'Retro Hunt', width: 130, render: describeRetro },
  {
    header: 'Created',
    width: 'var(--date-column)',
    render: ({ created }) => <Time value={created} format="compact" />,
  },
  {
    header: 'Files Matched',
    width: 120,
    align: 'end',
    render: ({ matchCount }) => matchCount.toLocaleString('en'),
  },
];

export function HuntList(): ReactElement {
  const empty = (
    <EmptyState
      icon={Crosshair}
      title="You have no hunts yet"
      message="Click New Hunt to write your first rule."
    />
  );
  return (
    <Card title="Your hunts" flush>
      <PagedList listing={useAppSelector(selectList)} empty={empty}>
        {({ rows }) => <Table label="Hunts" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} />}
      </PagedList>
    </Card>
  );
}
