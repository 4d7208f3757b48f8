import type { Action } from 'redux';
import { call, cancel, fork, put, race, select, take, type SagaGenerator } from 'typed-redux-saga';
import { PAGE_SIZE } from '../../../contract/limits';
import type { PageQuery } from '../../../contract/schemas/common';
import type { RootState } from '../../app/rootState';
import type { Listing } from '../../lib/loadable';
import { isAbout, nextFileChange, type FileChange } from '../events/bus';
import { isCancellation, messageOf } from '../http/RequestError';
import { redirectToPage } from '../location/navigation';
import { selectOffset } from '../location/selectors';
import { showError } from '../notices/show';
import { guarded, type Saga } from './watchers';

type Failed = (message: string) => Action;

/** Fills a Loadable: puts `loaded` with the data, or `failed` with the message, which a toast shows too. */
export function* load<T>(
  fetch: Saga<[], T>,
  loaded: (data: T) => Action,
  failed: Failed,
): SagaGenerator<void> {
  try {
    yield* put(loaded(yield* fetch()));
  } catch (error) {
    if (!isCancellation(error)) yield* put(failed(messageOf(error)));
    yield* showError(error);
  }
}

/** `load`, for the page of a list that the URL names. A page past the end leads to the last one. */
export function* loadPage<Page extends Listing<unknown>>(
  fetchPage: Saga<[PageQuery], Page>,
  loaded: (page: Page) => Action,
  failed: Failed,
): SagaGenerator<void> {
  const offset = yield* select(selectOffset);
  function* fetch(): SagaGenerator<Page> {
    const page = yield* fetchPage({ limit: PAGE_SIZE, offset });
    if (page.totalCount > 0 && offset >= page.totalCount) {
      yield* redirectToPage(Math.ceil(page.totalCount / PAGE_SIZE));
    }
    return page;
  }
  yield* load(fetch, loaded, failed);
}

type ChangeFilter = (change: FileChange, state: RootState) => boolean;

interface Triggers {
  /** Which changes of files matter. By default all do. */
  about?: ChangeFilter;
  /** Actions after which the data is stale too. */
  after?: { match: (action: unknown) => boolean }[];
}

/** For a list: an import changes thousands of files, and only those listed, or scanned from this tab, matter. */
export const listedIn =
  (selectHashes: (state: RootState) => (string | undefined)[] | undefined): ChangeFilter =>
  (change, state) =>
    change.cause === 'scan' || Boolean(selectHashes(state)?.some((hash) => hash && isAbout(change, hash)));

function* nextChangeAbout(matters: ChangeFilter): SagaGenerator<void> {
  while (!matters(yield* nextFileChange(), yield* select((state: RootState) => state)));
}

/** Loads now, and again whenever a file changes, until it is cancelled. A new load aborts the one before. */
export function* keepFresh(
  loadNow: Saga,
  { about = () => true, after = [] }: Triggers = {},
): SagaGenerator<void> {
  const isTrigger = (action: Action): boolean => after.some((event) => event.match(action));
  while (true) {
    const task = yield* fork(guarded(loadNow));
    yield* race([call(nextChangeAbout, about), take(isTrigger)]);
    yield* cancel(task);
  }
}
