import { all, call, delay, put, select, type SagaGenerator } from 'typed-redux-saga';
import type { RootState } from '../../app/rootState';
import {
  endingWith,
  fieldErrorsOf,
  follow,
  keepFresh,
  listedIn,
  load,
  loadPage,
  messageOf,
  onEvery,
  selectIsAt,
  selectPage,
} from '../../core';
import { dataOf } from '../../lib/loadable';
import { PATHS } from '../../lib/paths';
import { selectAccountState, selectIsViewer } from '../auth';
import { newsArrived } from '../events';
import * as api from './api';
import { obey } from './commands';
import { isUnderway, watchRetros } from './retro';
import { selectHunt, selectHuntId, selectList, selectMatches, selectRules } from './selectors';
import {
  checkFailed,
  commandGiven,
  huntFailed,
  huntLoaded,
  listFailed,
  listLoaded,
  matchesFailed,
  matchesLoaded,
  retroFound,
  rulesChecked,
  screenLeft,
} from './slice';
import type { HuntId } from './types';

const CHECK_AFTER_MS = 500;
const LIST_POLL_MS = 5000;

const news = {
  match: (action: unknown): boolean => newsArrived.match(action) && action.payload.kind === 'hunt',
};

function* loadList(): SagaGenerator<void> {
  while (true) {
    yield* loadPage(api.fetchHunts, listLoaded, listFailed);
    if (!dataOf(yield* select(selectList))?.rows.some(({ retro }) => isUnderway(retro))) return;
    yield* delay(LIST_POLL_MS);
  }
}

/** A pause in typing is enough: `follow` cancels this at the next key. */
function* check(rules: string): SagaGenerator<void> {
  yield* delay(CHECK_AFTER_MS);
  try {
    yield* put(rulesChecked(yield* api.checkRules(rules)));
  } catch (error) {
    yield* put(checkFailed(fieldErrorsOf(error, ['rules'])?.rules ?? messageOf(error)));
  }
}

/** The matches are read again when the page changes, or a retro hunt gets further. */
function selectMatchesSeen(state: RootState): object {
  const retro = selectHunt(state)?.retro;
  return { page: selectPage(state), job: retro?.jobUuid, scanned: retro?.filesScanned };
}

function* showHunt(id: number): SagaGenerator<void> {
  yield* load(() => api.fetchHunt(id), huntLoaded, huntFailed);
  const hunt = yield* select(selectHunt);
  if (!hunt) return;
  if (isUnderway(hunt.retro)) yield* put(retroFound({ id, name: hunt.name, jobUuid: hunt.retro.jobUuid }));

  const about = listedIn((state) => dataOf(selectMatches(state))?.rows.map(({ hash }) => hash));
  const loadMatches = (): SagaGenerator<void> =>
    loadPage((page) => api.fetchMatches(id, page), matchesLoaded, matchesFailed);
  yield* follow(selectMatchesSeen, () => keepFresh(loadMatches, { about, after: [news] }));
}

function selectScreen(state: RootState): HuntId | 'list' | null {
  // The server would refuse a viewer, and the role comes with the account.
  if (selectAccountState(state).status === 'loading' || selectIsViewer(state)) return null;
  return selectIsAt(state, PATHS.hunts) ? 'list' : selectHuntId(state);
}

function* showList(): SagaGenerator<void> {
  yield* follow(selectPage, () => keepFresh(loadList, { about: () => false, after: [news] }));
}

function* showScreen(screen: HuntId | 'list'): SagaGenerator<void> {
  yield* endingWith(screenLeft(), function* () {
    if (screen === 'list') yield* call(showList);
    else
      yield* all([
        call(follow<string>, selectRules, check),
        ...(screen === 'new' ? [] : [call(showHunt, screen)]),
      ]);
  });
}

export function* huntsSaga(): SagaGenerator<void> {
  yield* watchRetros();
  yield* onEvery(commandGiven, obey);
  yield* follow(selectScreen, showScreen);
}
