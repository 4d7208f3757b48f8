import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { AppConfig, ConfigState } from './types';

const slice = createSlice({
  name: 'config',
  initialState: (): ConfigState => ({ status: 'loading' }),
  reducers: {
    configLoaded: (_, { payload }: PayloadAction<AppConfig>): ConfigState => ({
      status: 'loaded',
      data: payload,
    }),
    configFailed: (_, { payload }: PayloadAction<string>): ConfigState => ({
      status: 'failed',
      message: 'Failed to fetch config.json',
      reason: payload,
    }),
  },
});

export const { configLoaded, configFailed } = slice.actions;
export const configReducer = slice.reducer;
