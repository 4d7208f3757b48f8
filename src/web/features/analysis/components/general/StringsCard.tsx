import { Search } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { FoundString } from '../../../../../contract/schemas/analysis';
import { defangUrls } from '../../../../lib/defang';
import { Card, Muted, TextInput, type Column } from '../../../../ui';
import { PagedTable } from '../parts/PagedTable';
import { hexOffset, Value } from '../parts/text';

const COLUMNS: Column<FoundString>[] = [
  { header: 'Offset', width: 120, render: ({ offset }) => <Value text={hexOffset(offset)} /> },
  { header: 'Encoding', width: 80, render: ({ encoding }) => <Muted>{encoding.toUpperCase()}</Muted> },
  { header: 'String', render: ({ text }) => <Value text={defangUrls(text)} /> },
];

export function StringsCard({ strings }: { strings: FoundString[] }): ReactElement {
  const [filter, setFilter] = useState('');
  const wanted = filter.toLowerCase();
  const rows = strings.filter(({ text }) => text.toLowerCase().includes(wanted));
  const box = (
    <TextInput
      aria-label="Filter strings"
      placeholder="Filter"
      icon={Search}
      value={filter}
      onChange={setFilter}
    />
  );
  return (
    <Card title="Strings" actions={box} flush>
      <PagedTable key={wanted} label="Strings" columns={COLUMNS} rows={rows} />
    </Card>
  );
}
