import { push, replace } from 'connected-react-router';
import type { Location } from 'history';
import { delay, put, select, type SagaGenerator } from 'typed-redux-saga';
import { findHashes, parseHash } from '../../../contract/hashes';
import { MAX_SEARCH_HASHES } from '../../../contract/limits';
import type { RootState } from '../../app/rootState';
import {
  follow,
  keepFresh,
  listedIn,
  loadPage,
  onEvery,
  onLatest,
  selectConfig,
  selectHasFeature,
  selectIsAt,
  selectLocation,
} from '../../core';
import { PATHS, searchPath } from '../../lib/paths';
import { parseQuery, type ParsedQuery } from '../../lib/query/parseQuery';
import * as api from './api';
import { selectListedHashes, selectParsedQuery, selectQuery } from './selectors';
import {
  longListEntered,
  queryEdited,
  queryRefused,
  recentFailed,
  recentLoaded,
  resultsLoaded,
  searchFailed,
  searchOpened,
  searchSubmitted,
} from './slice';

const DEBOUNCE_MS = 500;
/** Marks a history entry that typing made. The next query replaces it, so Back skips half-typed ones. */
const TYPED = 'typed';
// Web servers refuse longer ones, so that a reload would show their error page.
const LONGEST_ADDRESS = 8000;

function* goToQuery(query: string, state?: typeof TYPED): SagaGenerator<void> {
  const isPassing = (yield* select(selectLocation)).state === TYPED || query === (yield* select(selectQuery));
  const go = isPassing ? replace : push;
  const path = searchPath(query);
  const isRefused = parseQuery(query, (yield* select(selectConfig)).features).kind === 'invalid';
  yield* put(isRefused && path.length > LONGEST_ADDRESS ? go(PATHS.search, { query }) : go(path, state));
}

/** Returns whether the text was handed over. It then stays out of the address, which could not hold it. */
function* handOverLongList(text: string): SagaGenerator<boolean> {
  const isLong = (yield* select(selectHasFeature, 'lookup')) && findHashes(text).length > MAX_SEARCH_HASHES;
  if (isLong) yield* put(longListEntered(text));
  return isLong;
}

const isWhole = (query: ParsedQuery): boolean =>
  query.kind === 'empty' ||
  (query.kind === 'valid' && query.ignored.length === 0 && (query.filters.hash ?? []).every(parseHash));

/** Searches once the typing pauses. What may be half a query waits for Enter, rather than be called invalid. */
function* searchAsTyped({ payload }: ReturnType<typeof queryEdited>): SagaGenerator<void> {
  const query = payload.trim();
  yield* delay(DEBOUNCE_MS);
  if (yield* handOverLongList(query)) return;
  const parsed = parseQuery(query, (yield* select(selectConfig)).features);
  if (!isWhole(parsed) || query === (yield* select(selectQuery))) return;
  yield* goToQuery(query, query ? TYPED : undefined);
}

function* loadResults(): SagaGenerator<void> {
  const query = yield* select(selectParsedQuery);
  if (query.kind === 'empty') yield* loadPage(api.fetchRecent, recentLoaded, recentFailed);
  else if (query.kind === 'invalid') yield* put(queryRefused(query.message));
  else yield* loadPage((page) => api.search(query.filters, page), resultsLoaded, searchFailed);
}

/** Lasts for one location, so a new query aborts this one's request, and leaving drops a pending debounce. */
function* showSearch(): SagaGenerator<void> {
  yield* put(searchOpened(yield* select(selectQuery)));
  yield* onLatest(queryEdited, searchAsTyped);
  yield* keepFresh(loadResults, { about: listedIn(selectListedHashes) });
}

const selectSearchLocation = (state: RootState): Location | null =>
  selectIsAt(state, PATHS.search) ? selectLocation(state) : null;

export function* searchSaga(): SagaGenerator<void> {
  yield* follow(selectSearchLocation, showSearch);
  yield* onEvery(searchSubmitted, function* ({ payload }) {
    if (!(yield* handOverLongList(payload))) yield* goToQuery(payload.trim());
  });
}
