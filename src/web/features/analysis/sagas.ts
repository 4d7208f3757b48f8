import { all, call, fork, select, type SagaGenerator } from 'typed-redux-saga';
import { endingWith, follow, keepFresh, listedIn, load, onEvery } from '../../core';
import * as api from './api';
import { selectAnalysedHash, selectBranchHashes, selectShownHashes } from './selectors';
import {
  analysisClosed,
  branchFailed,
  branchLoaded,
  branchRequested,
  parentsFailed,
  parentsLoaded,
  reportFailed,
  reportLoaded,
} from './slice';
import type { BranchPage } from './types';

function* loadBranch({ hash, offset }: BranchPage): SagaGenerator<void> {
  yield* load(
    () => api.fetchRelatives(hash, 'children', offset),
    (listing) => branchLoaded({ hash, offset, ...listing }),
    (message) => branchFailed({ hash, message }),
  );
}

function* loadRelatives(sha1: string): SagaGenerator<void> {
  const containers = new Set([sha1, ...(yield* select(selectBranchHashes))]);
  yield* all([
    call(() => load(() => api.fetchRelatives(sha1, 'parents'), parentsLoaded, parentsFailed)),
    ...[...containers].map((hash) => call(loadBranch, { hash, offset: 0 })),
  ]);
}

function* showAnalysis(sha1: string): SagaGenerator<void> {
  // A rescan can open a container and change a verdict. It cannot change the bytes, so the report loads once.
  yield* fork(() => load(() => api.fetchAnalysis(sha1), reportLoaded, reportFailed));
  yield* onEvery(branchRequested, ({ payload }) => loadBranch(payload));
  yield* keepFresh(() => loadRelatives(sha1), { about: listedIn(selectShownHashes) });
}

export function* analysisSaga(): SagaGenerator<void> {
  yield* follow(selectAnalysedHash, (sha1) => endingWith(analysisClosed(), () => showAnalysis(sha1)));
}
