import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { failed, loaded, LOADING, type FieldErrors } from '../../lib/loadable';
import type { FileDetails, FileState, HashListing, ScanResult } from './types';

const initialState: FileState = {
  details: LOADING,
  detections: LOADING,
  report: { step: 'closed' },
  rescanning: [],
};

const slice = createSlice({
  name: 'file',
  initialState,
  reducers: {
    fileClosed: ({ rescanning }) => ({ ...initialState, rescanning }),
    detailsLoaded(state, { payload }: PayloadAction<FileDetails>) {
      state.details = loaded(payload);
    },
    fileNotFound(state, { payload: lists }: PayloadAction<HashListing[]>) {
      state.details = { status: 'unknown', lists };
    },
    detailsFailed(state, { payload }: PayloadAction<string>) {
      state.details = failed(payload);
    },
    detectionsLoaded(state, { payload }: PayloadAction<ScanResult[]>) {
      state.detections = loaded(payload);
    },
    detectionsFailed(state, { payload }: PayloadAction<string>) {
      state.detections = failed(payload);
    },
    rescanStarted(state, { payload: sha1 }: PayloadAction<string>) {
      state.rescanning.push(sha1);
    },
    rescanEnded(state, { payload: sha1 }: PayloadAction<string>) {
      state.rescanning = state.rescanning.filter((other) => other !== sha1);
    },
    reportOpened(state) {
      if (state.report.step === 'closed') state.report = { step: 'writing' };
    },
    reportDismissed(state) {
      state.report = { step: 'closed' };
    },
    reportSubmitted(state, { payload }: PayloadAction<{ sha1: string; message: string }>) {
      if (payload.message.trim()) state.report = { step: 'sending' };
    },
    reportSent(state) {
      if (state.report.step === 'sending') state.report = { step: 'closed' };
    },
    reportRefused(state, { payload: fieldErrors }: PayloadAction<FieldErrors | undefined>) {
      if (state.report.step === 'sending') state.report = { step: 'writing', fieldErrors };
    },
  },
});

/** The password is for an encrypted archive in the file. */
export const rescanRequested = createAction('file/rescanRequested', (sha1: string, password?: string) => ({
  payload: sha1,
  meta: { password },
}));

export const {
  fileClosed,
  detailsLoaded,
  fileNotFound,
  detailsFailed,
  detectionsLoaded,
  detectionsFailed,
  rescanStarted,
  rescanEnded,
  reportOpened,
  reportDismissed,
  reportSubmitted,
  reportSent,
  reportRefused,
} = slice.actions;
export const fileReducer = slice.reducer;
