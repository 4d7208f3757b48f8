import { CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { Loaded, useAppSelector } from '../../../core';
import { Badge, Card, HostileText, Note, Table, Time, type Column } from '../../../ui';
import { selectList } from '../selectors';
import type { Engine } from '../types';

const KINDS: Partial<Record<string, string>> = {
  yara: 'YARA pack',
  hashes: 'Hash list',
  'known-good': 'Known good',
  clamav: 'Antivirus',
  icap: 'ICAP service',
};

const COLUMNS: Column<Engine>[] = [
  { header: 'Engine', width: '22%', render: ({ name }) => <HostileText text={name} /> },
  { header: 'Kind', width: '14%', render: ({ kind }) => KINDS[kind] ?? kind },
  {
    header: 'Signatures',
    width: '14%',
    render: ({ signatureCount }) => signatureCount?.toLocaleString('en-US') ?? '-',
  },
  { header: 'Dated', width: '14%', render: ({ defTime }) => <Time value={defTime} format="day" /> },
  {
    header: 'State',
    render: ({ problem }) =>
      problem ? (
        <>
          <Badge tone="warning" icon={TriangleAlert}>
            Needs attention
          </Badge>
          <Note>
            <HostileText text={problem} />
          </Note>
        </>
      ) : (
        <Badge icon={CircleCheck}>Ready</Badge>
      ),
  },
];

export function EnginesTab(): ReactElement {
  return (
    <>
      <Card title="Engines" flush>
        <Loaded from={useAppSelector(selectList('engines'))}>
          {({ rows }) => <Table label="Engines" columns={COLUMNS} rows={rows} rowKey={({ name }) => name} />}
        </Loaded>
      </Card>
      <Note>
        Change them on the server, with <code>assay rules</code> and <code>assay hashes</code>. No restart is
        needed.
      </Note>
    </>
  );
}
