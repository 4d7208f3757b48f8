import { put, type SagaGenerator } from 'typed-redux-saga';
import { keepFresh } from '../../core';
import * as api from './api';
import { enginesLoaded } from './slice';

/** A pack may be added at any time, and the next scan is when the user would look for it. */
export function* enginesSaga(): SagaGenerator<void> {
  yield* keepFresh(
    function* () {
      yield* put(enginesLoaded(yield* api.fetchEngines()));
    },
    { about: ({ cause }) => cause === 'scan' },
  );
}
