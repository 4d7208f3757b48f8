import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { Copy, useAppDispatch, useAppSelector } from '../../../core';
import { filePath } from '../../../lib/paths';
import { Button, Muted, Pagination, Table, Time, Truncated, type Column } from '../../../ui';
import { selectIsChangePending } from '../selectors';
import { unsubscribeRequested } from '../slice';
import type { Subscription } from '../types';
import styles from './SubscriptionTable.module.scss';

// The whole list is in the browser, but thousands of rows at once would make the screen slow.
const ROWS_PER_PAGE = 100;

function HashCell({ hash, fileExists }: Subscription): ReactElement {
  const text = (
    <Truncated title={hash}>
      <code>{hash}</code>
    </Truncated>
  );
  return (
    <div className={styles.hash}>
      {fileExists ? <Link to={filePath(hash)}>{text}</Link> : text}
      <span className={styles.copy}>
        <Copy label="Copy" text={hash} iconOnly />
      </span>
    </div>
  );
}

function UnsubscribeButton({ hash }: { hash: string }): ReactElement {
  const dispatch = useAppDispatch();
  const isPending = useAppSelector((state) => selectIsChangePending(state, hash));
  return (
    <Button size="small" isWorking={isPending} onClick={() => dispatch(unsubscribeRequested(hash))}>
      Unsubscribe
    </Button>
  );
}

const COLUMNS: Column<Subscription>[] = [
  { header: 'Hash', render: (row) => <HashCell {...row} /> },
  {
    header: 'Created At',
    width: 'var(--date-column)',
    render: (row) => <Time value={row.created} format="compact" />,
  },
  { header: 'File Exists', width: 90, render: (row) => (row.fileExists ? 'Yes' : <Muted>No</Muted>) },
  {
    header: 'Subscription Type',
    width: 130,
    render: (row) => (row.subscriptionType === 'change' ? 'Change Detection' : 'Arrival Detection'),
  },
  {
    header: 'Actions',
    isHeaderHidden: true,
    width: 142,
    align: 'end',
    render: (row) => <UnsubscribeButton hash={row.hash} />,
  },
];

export function SubscriptionTable({ subscriptions }: { subscriptions: Subscription[] }): ReactElement {
  const [chosenPage, setPage] = useState(1);
  const lastPage = Math.ceil(subscriptions.length / ROWS_PER_PAGE);
  const page = Math.min(chosenPage, lastPage);
  const rows = subscriptions.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE);
  return (
    <>
      <Table label="Subscriptions" columns={COLUMNS} rows={rows} rowKey={(row) => row.hash} />
      {lastPage > 1 && (
        <Pagination
          page={page}
          pageSize={ROWS_PER_PAGE}
          totalCount={subscriptions.length}
          onChange={setPage}
        />
      )}
    </>
  );
}
