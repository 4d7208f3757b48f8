import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { LookupRow } from '../lookup';

export type Precheck =
  | { step: 'idle' }
  | { step: 'checking'; percent: number }
  | { step: 'answered'; answer: LookupRow }
  | { step: 'failed'; message: string };

const slice = createSlice({
  name: 'precheck',
  initialState: (): Precheck => ({ step: 'idle' }),
  reducers: {
    checkProgressed: (_, { payload: percent }: PayloadAction<number>): Precheck => ({
      step: 'checking',
      percent,
    }),
    checkAnswered: (_, { payload: answer }: PayloadAction<LookupRow>): Precheck => ({
      step: 'answered',
      answer,
    }),
    checkFailed: (_, { payload: message }: PayloadAction<string>): Precheck => ({ step: 'failed', message }),
  },
});

export const { checkProgressed, checkAnswered, checkFailed } = slice.actions;
export const precheckReducer = slice.reducer;
