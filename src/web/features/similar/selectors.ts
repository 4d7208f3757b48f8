import type { RootState } from '../../app/rootState';
import { selectIsAt } from '../../core';
import { dataOf } from '../../lib/loadable';
import { PATHS } from '../../lib/paths';
import { selectFile } from '../file';
import type { SimilarState } from './types';

export const selectSimilar = (state: RootState): SimilarState => state.similar;

/** The SHA-1 of the file whose Details tab is open. */
export const selectComparedHash = (state: RootState): string | null =>
  selectIsAt(state, `${PATHS.file}/details`) ? (selectFile(state)?.sha1 ?? null) : null;

export const selectShownHashes = (state: RootState): (string | undefined)[] => [
  selectFile(state)?.sha1,
  ...(dataOf(state.similar.files)?.rows.map(({ hash }) => hash) ?? []),
];
