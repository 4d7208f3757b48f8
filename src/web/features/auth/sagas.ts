import { LOCATION_CHANGE, replace } from 'connected-react-router';
import { call, fork, put, race, select, take, type SagaGenerator } from 'typed-redux-saga';
import type { RootState } from '../../app/rootState';
import {
  follow,
  guarded,
  load,
  nextSignal,
  noticesCleared,
  onEvery,
  onLeading,
  redirect,
  selectIsAt,
  sessionExpired,
  type Saga,
} from '../../core';
import { PATHS } from '../../lib/paths';
import { stored } from '../../services/storage';
import * as api from './api';
import { selectAccount, selectIsExchangingToken, selectIsSignedIn } from './selectors';
import { rememberDestination, sendLink, signInByLink } from './signIn';
import { giveUpToken, leaveQuietly, signOut, signOutStarted } from './signOut';
import { accountFailed, accountLoaded, linkRequested, signedIn, signedOut } from './slice';

function* enterDashboard(): SagaGenerator<void> {
  if (yield* call(stored.authToken.read)) {
    yield* put(signedIn());
  } else {
    yield* rememberDestination();
    yield* redirect(PATHS.signIn);
  }
}

const AREAS = { signIn: signInByLink, signOut, dashboard: enterDashboard };

function selectArea(state: RootState): keyof typeof AREAS {
  if (selectIsAt(state, PATHS.signIn)) return 'signIn';
  return selectIsAt(state, [PATHS.signOut, PATHS.logOut]) ? 'signOut' : 'dashboard';
}

function* expireSession(): SagaGenerator<void> {
  const area = yield* select(selectArea);
  if (area === 'dashboard') yield* rememberDestination();
  if (area !== 'signOut') yield* leaveQuietly();
}

function* followOtherTabs(): SagaGenerator<void> {
  while (true) {
    yield* nextSignal(stored.authToken.onChangeElsewhere);
    if (!(yield* call(stored.authToken.read))) {
      if (yield* select(selectIsSignedIn)) yield* leaveQuietly();
    } else if (!(yield* select(selectIsExchangingToken))) {
      // The new token may be another account's, so nothing of the old session stays.
      yield* put(signedOut());
      yield* put(noticesCleared());
      yield* put((yield* select(selectArea)) === 'dashboard' ? signedIn() : replace(PATHS.root));
    }
  }
}

function* runSessions(session: Saga): SagaGenerator<void> {
  while (true) {
    yield* take(signedIn.match);
    yield* race([call(guarded(session)), take(signedOut.match)]);
  }
}

/** Runs for the life of the page. `session` runs from each sign-in, and sign-out cancels all that it forked. */
export function* authSaga(session: Saga): SagaGenerator<void> {
  yield* fork(runSessions, session);
  yield* fork(followOtherTabs);
  yield* onLeading(linkRequested, sendLink);
  yield* onEvery(sessionExpired, expireSession);
  yield* onEvery(signOutStarted, giveUpToken);
  yield* follow(selectArea, (area) => AREAS[area]());
}

export const loadAccount: Saga = () => load(api.fetchAccount, accountLoaded, accountFailed);

/** Loads the account as the session starts. Until that has worked, each new screen tries again. */
export function* accountSaga(): SagaGenerator<void> {
  yield* loadAccount();
  while (!(yield* select(selectAccount))) {
    yield* take(LOCATION_CHANGE);
    yield* loadAccount();
  }
}
