import { useState, type ReactElement, type ReactNode } from 'react';
import { PAGE_SIZE } from '../../../contract/limits';
import type { Listing, Loadable } from '../../lib/loadable';
import { Pagination } from '../../ui';
import { useAppDispatch, useAppSelector } from '../hooks';
import { pageSelected } from '../location/actions';
import { selectPage } from '../location/selectors';
import { Loaded } from './Loaded';

interface PagedListProps<Row> {
  listing: Loadable<Listing<Row>>;
  empty: ReactNode;
  children: (page: Listing<Row>, isBusy: boolean) => ReactNode;
}

/** A list whose page number is in the URL. A page stays until the next has come, so the pager keeps the focus. */
export function PagedList<Row>({ listing, empty, children }: PagedListProps<Row>): ReactElement {
  const dispatch = useAppDispatch();
  const page = useAppSelector(selectPage);
  const isBusy = listing.status === 'loading';
  const [shown, setShown] = useState(listing);
  if (!isBusy && listing !== shown) setShown(listing);

  const canStay = shown.status === 'loaded' && shown.data.totalCount > 0;
  return (
    <Loaded from={isBusy && canStay ? shown : listing}>
      {(data) =>
        data.totalCount === 0 ? (
          empty
        ) : (
          <>
            {children(data, isBusy)}
            <Pagination
              page={page}
              pageSize={PAGE_SIZE}
              totalCount={data.totalCount}
              onChange={(next) => dispatch(pageSelected(next))}
            />
          </>
        )
      }
    </Loaded>
  );
}
