import { put, select, type SagaGenerator } from 'typed-redux-saga';
import type { RootState } from '../../app/rootState';
import {
  endingWith,
  follow,
  keepFresh,
  listedIn,
  load,
  onEvery,
  onLeading,
  selectIsAt,
  selectRouteHash,
  showError,
  showSuccess,
  type Saga,
} from '../../core';
import { dataOf } from '../../lib/loadable';
import { normalizeHash, PATHS } from '../../lib/paths';
import * as api from './api';
import { selectClearAllStep, selectIsChangePending, selectSubscriptions } from './selectors';
import {
  changeEnded,
  changeStarted,
  clearAllConfirmed,
  clearAllEnded,
  subscribeRequested,
  subscriptionCreated,
  subscriptionsFailed,
  subscriptionsLoaded,
  unsubscribeRequested,
} from './slice';

const loadList: Saga = () => load(api.fetchSubscriptions, subscriptionsLoaded, subscriptionsFailed);

/** The hash stays pending until the new list has come, so its button never shows the old state again. */
function* change(hash: string, apply: Saga): SagaGenerator<void> {
  if (hash === '' || (yield* select(selectIsChangePending, hash))) return;
  yield* put(changeStarted(hash));
  yield* endingWith(changeEnded(hash), function* () {
    yield* apply();
    yield* loadList();
  });
}

function* subscribe({ payload }: ReturnType<typeof subscribeRequested>): SagaGenerator<void> {
  const hash = normalizeHash(payload);
  yield* change(hash, function* () {
    yield* api.subscribe(hash);
    yield* put(subscriptionCreated(hash));
    yield* showSuccess('Subscription was created successfully');
  });
}

function* unsubscribe({ payload: hash }: ReturnType<typeof unsubscribeRequested>): SagaGenerator<void> {
  yield* change(normalizeHash(hash), function* () {
    // As the server spells it, which another client may have done in upper case.
    yield* api.unsubscribe(hash);
    yield* showSuccess('Subscription was deleted successfully');
  });
}

function* clearAll(): SagaGenerator<void> {
  if ((yield* select(selectClearAllStep)) !== 'working') return;
  const subscriptions = dataOf(yield* select(selectSubscriptions)) ?? [];
  try {
    yield* api.unsubscribeMany(subscriptions.map(({ hash }) => hash));
    yield* showSuccess('All subscriptions were deleted successfully');
  } catch (error) {
    yield* showError(error);
  }
  // Also after a failure: some may be gone.
  yield* loadList();
  yield* put(clearAllEnded());
}

/** The screens that show the list, or a Subscribe button. */
const selectScreen = (state: RootState): string | null =>
  selectIsAt(state, PATHS.subscriptions) ? PATHS.subscriptions : selectRouteHash(state);

export function* subscriptionsSaga(): SagaGenerator<void> {
  const about = listedIn((state) => dataOf(selectSubscriptions(state))?.map(({ hash }) => hash));
  yield* follow(selectScreen, () => keepFresh(loadList, { about }));
  yield* onEvery(subscribeRequested, subscribe);
  yield* onEvery(unsubscribeRequested, unsubscribe);
  yield* onLeading(clearAllConfirmed, clearAll);
}
