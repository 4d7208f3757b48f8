import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { RootState } from '../../app/rootState';

interface ClipboardState {
  copiedId: string | null;
}

const slice = createSlice({
  name: 'clipboard',
  initialState: (): ClipboardState => ({ copiedId: null }),
  reducers: {
    textCopied: (_, { payload }: PayloadAction<string>) => ({ copiedId: payload }),
    copiedLabelExpired: () => ({ copiedId: null }),
  },
});

/** `id` names the control that shows 'Copied' afterwards. */
export const copyRequested = createAction<{ id: string; text: string }>('clipboard/copyRequested');
export const { textCopied, copiedLabelExpired } = slice.actions;
export const clipboardReducer = slice.reducer;
export const selectIsCopied = (state: RootState, id: string): boolean => state.clipboard.copiedId === id;
