import { push } from 'connected-react-router';
import { delay, put, select, type SagaGenerator } from 'typed-redux-saga';
import {
  endingWith,
  follow,
  keepFresh,
  load,
  loadPage,
  onEvery,
  onLeading,
  publish,
  showSuccess,
  type Saga,
} from '../../core';
import type { Listing } from '../../lib/loadable';
import { accountsSaga } from './accountSagas';
import * as api from './api';
import { selectAuditFilters, selectList, selectOpenTab } from './selectors';
import {
  auditFiltered,
  deletionConfirmed,
  deletionEnded,
  listFailed,
  listLoaded,
  listOpened,
  reportMarked,
  rowChanged,
} from './slice';
import type { AdminTab, AuditFilters, Rows } from './types';

const QUEUE_REFRESH_MS = 5000;

const filledIn = (filters: Partial<AuditFilters>): [string, string][] =>
  Object.entries(filters).flatMap(([name, value]) => (value.trim() ? [[name, value.trim()]] : []));

function* loadList(tab: AdminTab): SagaGenerator<void> {
  const loaded = (listing: Listing<Rows[AdminTab]>) => listLoaded({ tab, listing });
  const failed = (message: string) => listFailed({ tab, message });
  if (tab === 'engines' || tab === 'queue') return yield* load(() => api.fetchList(tab, {}), loaded, failed);
  const filters = tab === 'audit' ? Object.fromEntries(filledIn(yield* select(selectAuditFilters))) : {};
  yield* loadPage((page) => api.fetchList(tab, { ...filters, ...page }), loaded, failed);
}

/** A failure ends the watch, or its toast would come back every few seconds. */
function* watchQueue(): SagaGenerator<void> {
  yield* loadList('queue');
  while ((yield* select(selectList('queue'))).status === 'loaded') {
    yield* delay(QUEUE_REFRESH_MS);
    yield* loadList('queue');
  }
}

function* showTab({ tab }: { tab: AdminTab }): SagaGenerator<void> {
  yield* put(listOpened(tab));
  const show: Saga = tab === 'queue' ? watchQueue : () => loadList(tab);
  yield* keepFresh(show, { about: () => false, after: [rowChanged] });
}

function* deleteFile({ payload }: ReturnType<typeof deletionConfirmed>): SagaGenerator<void> {
  const { sha256, sha1, what } = payload;
  yield* endingWith(deletionEnded(), function* () {
    // Two files can be made to share a SHA-1.
    yield* api.deleteFile(sha256, what);
    yield* showSuccess(
      what === 'file' ? 'The file was deleted.' : 'The bytes were deleted. The record stays.',
    );
    yield* publish({ type: 'fileChanged', sha1, cause: 'server' });
  });
}

export function* adminSaga(): SagaGenerator<void> {
  yield* follow(selectOpenTab, showTab);
  yield* accountsSaga();
  yield* onLeading(deletionConfirmed, deleteFile);
  yield* onEvery(reportMarked, function* ({ payload: { id, isResolved } }) {
    yield* api.markReport(id, isResolved);
    yield* put(rowChanged());
  });
  yield* onEvery(auditFiltered, function* ({ payload: filters }) {
    yield* put(push({ search: new URLSearchParams(filledIn(filters)).toString() }));
    yield* put(rowChanged());
  });
}
