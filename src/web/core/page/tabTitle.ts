import { call, type SagaGenerator } from 'typed-redux-saga';
import { isTabHidden, markTab, onVisibilityChange } from '../../services/tab';
import { nextFileChange } from '../events/bus';
import { nextSignal } from '../sagas/nextSignal';

export function* tabTitleSaga(): SagaGenerator<void> {
  while (true) {
    yield* nextFileChange(({ cause }) => cause === 'scan');
    if (!(yield* call(isTabHidden))) continue;

    const revert = yield* call(markTab, 'Scan Completed', 'favicon-done.svg');
    try {
      yield* nextSignal(onVisibilityChange);
    } finally {
      revert();
    }
  }
}
