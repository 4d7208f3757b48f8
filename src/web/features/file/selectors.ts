import { createSelector } from 'reselect';
import type { RootState } from '../../app/rootState';
import type { Loadable } from '../../lib/loadable';
import type { FileDetails, FileView, ReportFlow, ScanResult } from './types';

export const selectFileView = (state: RootState): FileView => state.file.details;
export const selectDetections = (state: RootState): Loadable<ScanResult[]> => state.file.detections;
export const selectReportFlow = (state: RootState): ReportFlow => state.file.report;

export const selectFile = ({ file }: RootState): FileDetails | null =>
  file.details.status === 'loaded' ? file.details.data : null;

export const selectIsRescanning = (state: RootState, sha1: string): boolean =>
  state.file.rescanning.includes(sha1);

/** Each name once, in alphabetical order. */
export const selectFileNames = createSelector([selectFile], (file) =>
  [...new Set(file?.names)].sort((a, b) => a.localeCompare(b)),
);
