import { select, type SagaGenerator } from 'typed-redux-saga';
import { endingWith, follow, keepFresh, listedIn, load } from '../../core';
import * as api from './api';
import { selectComparedHash, selectShownHashes, selectSimilar } from './selectors';
import { similarClosed, similarFailed, similarLoaded, similarPageSelected } from './slice';

function* loadSimilar(sha1: string): SagaGenerator<void> {
  const { page } = yield* select(selectSimilar);
  yield* load(() => api.fetchSimilar(sha1, page), similarLoaded, similarFailed);
}

export function* similarSaga(): SagaGenerator<void> {
  const triggers = { about: listedIn(selectShownHashes), after: [similarPageSelected] };
  yield* follow(selectComparedHash, (sha1) =>
    endingWith(similarClosed(), () => keepFresh(() => loadSimilar(sha1), triggers)),
  );
}
