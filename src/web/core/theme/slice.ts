import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { RootState } from '../../app/rootState';

export type Theme = 'light' | 'dark';

const slice = createSlice({
  name: 'theme',
  initialState: (): Theme => 'light',
  reducers: { themeApplied: (_, { payload }: PayloadAction<Theme>) => payload },
});

export const themeToggled = createAction('theme/themeToggled');
export const { themeApplied } = slice.actions;
export const themeReducer = slice.reducer;
export const selectTheme = (state: RootState): Theme => state.theme;
