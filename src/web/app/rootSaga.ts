import { fork, select, type SagaGenerator } from 'typed-redux-saga';
import {
  clipboardSaga,
  guarded,
  loadConfig,
  metricsSaga,
  noticesSaga,
  pagerSaga,
  selectHasFeature,
  tabTitleSaga,
  themeSaga,
  upgradeSaga,
} from '../core';
import { authSaga } from '../features/auth';
import { features, type FeatureEntry } from './features';

function* session(): SagaGenerator<void> {
  for (const saga of [clipboardSaga, pagerSaga, tabTitleSaga]) yield* fork(guarded(saga));
  for (const { saga, needs } of Object.values<FeatureEntry>(features)) {
    if (!needs || (yield* select(selectHasFeature, needs))) yield* fork(guarded(saga));
  }
}

export function* rootSaga(): SagaGenerator<void> {
  for (const saga of [noticesSaga, themeSaga, upgradeSaga]) yield* fork(guarded(saga));
  if (!(yield* loadConfig())) return;
  yield* fork(guarded(metricsSaga));
  yield* fork(guarded(authSaga), session);
}
