import type { RootState } from '../../app/rootState';
import type { Listing, Loadable } from '../../lib/loadable';
import type { Upload, UploadFlow } from './types';

export const selectUploadFlow = (state: RootState): UploadFlow => state.uploads.flow;
export const selectUrlDraft = (state: RootState): string => state.uploads.urlDraft;
export const selectPreviousUploads = (state: RootState): Loadable<Listing<Upload>> => state.uploads.previous;
