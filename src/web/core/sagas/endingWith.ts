import type { Action } from 'redux';
import { call, put, type SagaGenerator } from 'typed-redux-saga';
import type { Saga } from './watchers';

/**
 * Runs the work, and puts `last` however it ends: done, thrown or cancelled. Use it in place of a `finally` that
 * yields, which under `yield*` swallows the cancellation, so that the caller would go on.
 */
export function* endingWith(last: Action, work: Saga): SagaGenerator<void> {
  yield* call(function* () {
    try {
      yield* work();
    } finally {
      // eslint-disable-next-line no-restricted-syntax -- `call` makes this generator a task of its own.
      yield* put(last);
    }
  });
}
