import type { SagaGenerator } from 'typed-redux-saga';
import type { Page } from '../../../contract/schemas/common';
import type { SimilarRow } from '../../../contract/schemas/similar';
import { get, readFileRow, readListing } from '../../core';
import type { Listing } from '../../lib/loadable';
import { SIMILAR_PAGE_SIZE } from './slice';
import type { SimilarFile } from './types';

export function* fetchSimilar(sha1: string, page: number): SagaGenerator<Listing<SimilarFile>> {
  const found = yield* get<Page<SimilarRow>>(`/dashboard/files/${encodeURIComponent(sha1)}/similar/`, {
    limit: SIMILAR_PAGE_SIZE,
    offset: (page - 1) * SIMILAR_PAGE_SIZE,
  });
  return readListing(found, (row) => ({
    ...readFileRow(row),
    tlshDistance: row.tlshDistance ?? null,
    ssdeepScore: row.ssdeepScore ?? null,
    sameImphash: Boolean(row.sameImphash),
  }));
}
