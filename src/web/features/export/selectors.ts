import { createSelector } from 'reselect';
import type { RootState } from '../../app/rootState';
import { selectConfig } from '../../core';
import type { ExportJob } from './slice';

export const selectRunningExport = (state: RootState): ExportJob | null => state.export.running;

export const selectOutsideLinks = createSelector([selectConfig], ({ features, outsideLinks }) =>
  features.includes('export') ? outsideLinks : [],
);
