import { useState, type ReactElement } from 'react';
import { PAGE_SIZE } from '../../../../../contract/limits';
import { Pagination, Table, type Column } from '../../../../ui';

interface PagedTableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
}

/** For rows that are all here already. A short list has no pager. */
export function PagedTable<Row>({ rows, ...table }: PagedTableProps<Row>): ReactElement {
  const [page, setPage] = useState(1);
  const start = (page - 1) * PAGE_SIZE;
  return (
    <>
      <Table {...table} rows={rows.slice(start, start + PAGE_SIZE)} rowKey={(_, index) => start + index} />
      {rows.length > PAGE_SIZE && (
        <Pagination page={page} pageSize={PAGE_SIZE} totalCount={rows.length} onChange={setPage} />
      )}
    </>
  );
}
