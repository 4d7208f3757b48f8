import { put, type SagaGenerator } from 'typed-redux-saga';
import { endingWith, follow, isAbout, keepFresh, loadPage } from '../../core';
import * as api from './api';
import { selectOpenHistory } from './selectors';
import { enginesLoaded, historyClosed, historyFailed, historyLoaded } from './slice';

function* showHistory(sha1: string): SagaGenerator<void> {
  yield* keepFresh(() => loadPage((page) => api.fetchHistory(sha1, page), historyLoaded, historyFailed), {
    about: (change) => isAbout(change, sha1),
  });
}

export function* enginesSaga(): SagaGenerator<void> {
  yield* follow(selectOpenHistory, ({ sha1 }) => endingWith(historyClosed(), () => showHistory(sha1)));
  // A pack may be added at any time, and the next scan is when the user would look for it.
  yield* keepFresh(
    function* () {
      yield* put(enginesLoaded(yield* api.fetchEngines()));
    },
    { about: ({ cause }) => cause === 'scan' },
  );
}
