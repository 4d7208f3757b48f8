import type { Location } from 'history';
import { matchPath } from 'react-router-dom';
import { PAGE_SIZE } from '../../../contract/limits';
import type { RootState } from '../../app/rootState';
import { normalizeHash, PATHS, readPage } from '../../lib/paths';

export const selectLocation = (state: RootState): Location => state.router.location;

export const selectIsAt = (state: RootState, path: string | string[]): boolean =>
  matchPath(selectLocation(state).pathname, { path, exact: true }) !== null;

/** The hash of the file whose page is open, on any of its tabs. */
export function selectRouteHash(state: RootState): string | null {
  const match = matchPath<{ hash: string }>(selectLocation(state).pathname, PATHS.file);
  return match && normalizeHash(match.params.hash);
}

export const selectPage = (state: RootState): number => readPage(selectLocation(state).search);
export const selectOffset = (state: RootState): number => (selectPage(state) - 1) * PAGE_SIZE;

/** For `follow`: the page number while the screen at `path` is open. */
export const selectPageAt =
  (path: string) =>
  (state: RootState): number | null =>
    selectIsAt(state, path) ? selectPage(state) : null;
