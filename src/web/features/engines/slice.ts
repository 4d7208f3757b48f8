import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { EngineList } from '../../../contract/schemas/engines';
import type { Camelized } from '../../lib/keys';

export type Engines = Camelized<EngineList>;

const slice = createSlice({
  name: 'engines',
  initialState: (): Engines | null => null,
  reducers: { enginesLoaded: (_, { payload }: PayloadAction<Engines>): Engines | null => payload },
});

export const { enginesLoaded } = slice.actions;
export const enginesReducer = slice.reducer;
