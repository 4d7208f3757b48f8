import { shallowEqual } from 'react-redux';
import type { Action } from 'redux';
import type { Task } from 'redux-saga';
import {
  call,
  cancel,
  fork,
  select,
  take,
  takeEvery,
  takeLatest,
  takeLeading,
  type SagaGenerator,
} from 'typed-redux-saga';
import type { RootState } from '../../app/rootState';
import { showError } from '../notices/show';

export type Saga<Args extends unknown[] = [], Result = void> = (...args: Args) => SagaGenerator<Result>;

interface Event<A extends Action> {
  match: (action: unknown) => action is A;
}

/** A throw in the worker, or in anything that it forks, shows one toast and goes no further. */
export function guarded<Args extends unknown[]>(worker: Saga<Args>): Saga<Args> {
  return function* (...args) {
    try {
      yield* call(() => worker(...args));
    } catch (error) {
      yield* showError(error);
    }
  };
}

/** Runs the worker for each such action, side by side. */
export function* onEvery<A extends Action>(event: Event<A>, worker: Saga<[A]>): SagaGenerator<void> {
  yield* takeEvery(event.match, guarded(worker));
}

/** A new action cancels the worker of the one before. */
export function* onLatest<A extends Action>(event: Event<A>, worker: Saga<[A]>): SagaGenerator<void> {
  yield* takeLatest(event.match, guarded(worker));
}

/** Such actions are ignored while the worker runs, so a double click does the work once. */
export function* onLeading<A extends Action>(event: Event<A>, worker: Saga<[A]>): SagaGenerator<void> {
  yield* takeLeading(event.match, guarded(worker));
}

/**
 * Runs the worker for what the selector gives now. When that changes (compared shallowly), it cancels the worker
 * and starts another; for null it starts none. This is how a screen's data follows the URL.
 */
export function* follow<T>(selector: (state: RootState) => T | null, worker: Saga<[T]>): SagaGenerator<void> {
  yield* fork(function* () {
    let current: T | null = null;
    let task: Task | null = null;
    while (true) {
      const next: T | null = yield* select(selector);
      if (!shallowEqual(next, current)) {
        current = next;
        if (task) yield* cancel(task);
        task = next === null ? null : yield* fork(guarded(() => worker(next)));
      }
      yield* take('*');
    }
  });
}
