import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { createFileRegistry } from '../../lib/fileRegistry';
import { failed, loaded, LOADING } from '../../lib/loadable';
import type { LookupRow, LookupState, Question } from './types';

export const { registerFile, registeredFile } = createFileRegistry();

const initialState: LookupState = { draft: '', flow: { step: 'editing' } };

const slice = createSlice({
  name: 'lookup',
  initialState,
  reducers: {
    textEdited: (_, { payload: draft }: PayloadAction<string>): LookupState => ({
      draft,
      flow: { step: 'editing' },
    }),
    textSubmitted: (_, { payload: draft }: PayloadAction<string>): LookupState => ({
      draft,
      flow: { step: 'reading' },
    }),
    filesDropped: {
      prepare: (files: File[]) => ({ payload: files.map(registerFile) }),
      reducer(state) {
        state.flow = { step: 'reading' };
      },
    },
    inputRefused(state, { payload: refusal }: PayloadAction<string>) {
      if (state.flow.step === 'reading') state.flow = { step: 'editing', refusal };
    },
    hashesFound(state, { payload }: PayloadAction<Question>) {
      if (state.flow.step === 'reading')
        state.flow = { step: 'asked', ...payload, results: LOADING, subscription: 'none' };
    },
    resultsLoaded({ flow }, { payload }: PayloadAction<LookupRow[]>) {
      if (flow.step === 'asked') flow.results = loaded(payload);
    },
    lookupFailed({ flow }, { payload }: PayloadAction<string>) {
      if (flow.step === 'asked' && flow.results.status !== 'loaded') flow.results = failed(payload);
    },
    editRequested(state) {
      state.flow = { step: 'editing' };
    },
    lookupCleared: () => initialState,
    subscribeAllRequested({ flow }) {
      if (flow.step === 'asked') flow.subscription = 'working';
    },
    subscribeAllEnded({ flow }, { payload: outcome }: PayloadAction<'none' | 'made'>) {
      if (flow.step === 'asked' && flow.subscription === 'working') flow.subscription = outcome;
    },
  },
});

export const {
  textEdited,
  textSubmitted,
  filesDropped,
  inputRefused,
  hashesFound,
  resultsLoaded,
  lookupFailed,
  editRequested,
  lookupCleared,
  subscribeAllRequested,
  subscribeAllEnded,
} = slice.actions;
export const lookupReducer = slice.reducer;
