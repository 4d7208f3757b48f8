import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { Loaded, useAppDispatch, useAppSelector } from '../../../core';
import { countOf } from '../../../lib/display';
import { dataOf } from '../../../lib/loadable';
import { filePath } from '../../../lib/paths';
import { Card, FileName, Note, Pagination, Table, VerdictBadge, type Column } from '../../../ui';
import { selectFile } from '../../file';
import { selectSimilar } from '../selectors';
import { SIMILAR_PAGE_SIZE, similarPageSelected } from '../slice';
import type { SimilarFile } from '../types';

const TITLE = 'Similar files';

const COLUMNS: Column<SimilarFile>[] = [
  {
    header: 'File Name',
    render: ({ hash, filename }) => (
      <Link to={filePath(hash)}>
        <FileName name={filename || hash} />
      </Link>
    ),
  },
  {
    header: 'Status',
    width: 'var(--status-column)',
    render: (row) => <VerdictBadge status={row.malwareStatus} />,
  },
  { header: 'TLSH Distance', width: 108, align: 'end', render: (row) => row.tlshDistance ?? '-' },
  { header: 'ssdeep Score', width: 104, align: 'end', render: (row) => row.ssdeepScore ?? '-' },
  { header: 'Imphash', width: 96, align: 'end', render: (row) => (row.sameImphash ? 'Same' : '-') },
];

function NoneSimilar(): ReactElement {
  const file = useAppSelector(selectFile);
  const hasDigest = Boolean(file?.tlsh ?? file?.ssdeep ?? file?.imphash);
  return (
    <Card title={TITLE}>
      <Note>
        {hasDigest
          ? 'No file has a near TLSH, a near ssdeep or the same imphash.'
          : 'This file has no TLSH, ssdeep or imphash to compare.'}
      </Note>
    </Card>
  );
}

export function SimilarFiles(): ReactElement {
  const dispatch = useAppDispatch();
  const { page, files } = useAppSelector(selectSimilar);
  const count = dataOf(files)?.totalCount;
  if (count === 0) return <NoneSimilar />;
  return (
    <Card title={TITLE} actions={count && <Note>{countOf(count, 'file')}, nearest first</Note>} flush>
      <Loaded from={files}>
        {({ rows, totalCount }) => (
          <>
            <Table label={TITLE} columns={COLUMNS} rows={rows} rowKey={({ hash }) => hash} />
            {(totalCount > SIMILAR_PAGE_SIZE || page > 1) && (
              <Pagination
                page={page}
                pageSize={SIMILAR_PAGE_SIZE}
                totalCount={totalCount}
                onChange={(next) => dispatch(similarPageSelected(next))}
              />
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
