import type { RootState } from '../../app/rootState';
import type { DownloadFlow } from './types';

export const selectDownloadFlow = (state: RootState): DownloadFlow => state.downloads;
