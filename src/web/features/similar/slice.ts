import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { failed, loaded, LOADING, type Listing } from '../../lib/loadable';
import type { SimilarFile, SimilarState } from './types';

export const SIMILAR_PAGE_SIZE = 10;

const initialState: SimilarState = { page: 1, files: LOADING };

const slice = createSlice({
  name: 'similar',
  initialState,
  reducers: {
    similarClosed: () => initialState,
    similarPageSelected(state, { payload }: PayloadAction<number>) {
      state.page = payload;
    },
    similarLoaded(state, { payload }: PayloadAction<Listing<SimilarFile>>) {
      state.files = loaded(payload);
    },
    similarFailed(state, { payload }: PayloadAction<string>) {
      state.files = failed(payload);
    },
  },
});

export const { similarClosed, similarPageSelected, similarLoaded, similarFailed } = slice.actions;
export const similarReducer = slice.reducer;
