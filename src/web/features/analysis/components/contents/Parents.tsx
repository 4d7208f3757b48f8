import type { ReactElement } from 'react';
import { Loaded, useAppSelector } from '../../../../core';
import { countOf } from '../../../../lib/display';
import { dataOf } from '../../../../lib/loadable';
import { Card, FileName, Muted, Note, Row } from '../../../../ui';
import { FileTable } from '../../../file';
import { selectParents } from '../../selectors';
import type { Relative } from '../../types';

const nameAndPlace = ({ filename, path }: Relative): ReactElement => (
  <Row>
    <FileName name={filename} />
    <Muted>as</Muted>
    <FileName name={path} />
  </Row>
);

/** The containers that the file came in. */
export function Parents(): ReactElement | null {
  const parents = useAppSelector(selectParents);
  const listing = dataOf(parents);
  if (parents.status === 'loading' || listing?.totalCount === 0) return null;
  const part = listing && listing.rows.length < listing.totalCount ? `${listing.rows.length} of ` : '';
  return (
    <Card
      title="Found in"
      actions={listing && <Note>{part + countOf(listing.totalCount, 'file')}</Note>}
      flush
    >
      <Loaded from={parents}>
        {({ rows }) => <FileTable label="Found in" rows={rows} renderName={nameAndPlace} />}
      </Loaded>
    </Card>
  );
}
