import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { FileRow } from '../../core';
import { failed, loaded, LOADING, type Listing } from '../../lib/loadable';
import type { Matches, SearchState } from './types';

const initialState: SearchState = { draft: '', results: { status: 'recent' }, recent: LOADING };

const slice = createSlice({
  name: 'search',
  initialState,
  reducers: {
    /** On each keystroke: a saga does the debouncing. */
    queryEdited(state, { payload }: PayloadAction<string>) {
      state.draft = payload;
    },
    searchOpened: ({ draft }, { payload: query }: PayloadAction<string>): SearchState => ({
      // A search that typing started must not take away the space just typed.
      draft: draft.trim() === query ? draft : query,
      results: query ? LOADING : { status: 'recent' },
      recent: LOADING,
    }),
    queryRefused(state, { payload: message }: PayloadAction<string>) {
      state.results = { status: 'invalid', message };
    },
    resultsLoaded(state, { payload }: PayloadAction<Matches>) {
      state.results = loaded(payload);
    },
    searchFailed(state, { payload }: PayloadAction<string>) {
      state.results = failed(payload);
    },
    recentLoaded(state, { payload }: PayloadAction<Listing<FileRow>>) {
      state.recent = loaded(payload);
    },
    recentFailed(state, { payload }: PayloadAction<string>) {
      state.recent = failed(payload);
    },
  },
});

export const searchSubmitted = createAction<string>('search/searchSubmitted');
/** The text has more hashes than a search takes, and the server can look them up in bulk. */
export const longListEntered = createAction<string>('search/longListEntered');

export const {
  queryEdited,
  searchOpened,
  queryRefused,
  resultsLoaded,
  searchFailed,
  recentLoaded,
  recentFailed,
} = slice.actions;
export const searchReducer = slice.reducer;
