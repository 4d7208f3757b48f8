import type { SagaGenerator } from 'typed-redux-saga';
import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { EngineList } from '../../../contract/schemas/engines';
import type * as Wire from '../../../contract/schemas/scans';
import { get, readListing } from '../../core';
import type { Listing } from '../../lib/loadable';
import type { Engines, PastVerdict } from './slice';

// Only our server has these calls, and it answers in full.

export function* fetchEngines(): SagaGenerator<Engines> {
  return (yield* get<EngineList>('/dashboard/engines/')) as Engines;
}

export function* fetchHistory(sha1: string, page: PageQuery): SagaGenerator<Listing<PastVerdict>> {
  const path = `/dashboard/files/${encodeURIComponent(sha1)}/history/`;
  return readListing(yield* get<Page<Wire.PastVerdict>>(path, page), (row) => row as PastVerdict);
}
