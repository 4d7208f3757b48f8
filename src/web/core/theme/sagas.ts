import { call, put, select, type SagaGenerator } from 'typed-redux-saga';
import { isPageDark, reloadPage } from '../../services/page';
import { stored } from '../../services/storage';
import { onEvery } from '../sagas/watchers';
import { selectTheme, themeApplied, themeToggled } from './slice';

function* toggleTheme(): SagaGenerator<void> {
  const isKept = yield* call(stored.theme.write, (yield* select(selectTheme)) === 'dark' ? 'light' : 'dark');
  if (!isKept)
    throw new Error('The theme cannot be changed, because this browser stores nothing for this site.');
  yield* call(reloadPage);
}

export function* themeSaga(): SagaGenerator<void> {
  yield* put(themeApplied((yield* call(isPageDark)) ? 'dark' : 'light'));
  yield* onEvery(themeToggled, toggleTheme);
}
