import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { MAX_ARCHIVE_FILES } from '../../../contract/limits';
import type { Archive, DownloadFlow, Protection } from './types';

const closed = (): DownloadFlow => ({ step: 'closed' });

const slice = createSlice({
  name: 'downloads',
  initialState: closed,
  reducers: {
    downloadRequested(flow, { payload: archive }: PayloadAction<Archive>): DownloadFlow {
      const fits = archive.hashes.length > 0 && archive.hashes.length <= MAX_ARCHIVE_FILES;
      return flow.step === 'closed' && fits ? { step: 'askingPassword', archive } : flow;
    },
    passwordSubmitted: (flow, _: PayloadAction<Protection>): DownloadFlow =>
      flow.step === 'askingPassword' ? { ...flow, step: 'preparing' } : flow,
    archivePrepared: (flow): DownloadFlow => (flow.step === 'preparing' ? { ...flow, step: 'ready' } : flow),
    downloadConfirmed: (flow): DownloadFlow =>
      flow.step === 'ready' ? { ...flow, step: 'downloading', percent: 0 } : flow,
    downloadProgressed: (flow, { payload: percent }: PayloadAction<number>): DownloadFlow =>
      flow.step === 'downloading' ? { ...flow, percent } : flow,
    archiveSaved: closed,
    downloadFailed: closed,
    /** The modal was closed, at any step. */
    downloadDismissed: closed,
  },
});

export const {
  downloadRequested,
  passwordSubmitted,
  archivePrepared,
  downloadConfirmed,
  downloadProgressed,
  archiveSaved,
  downloadFailed,
  downloadDismissed,
} = slice.actions;
export const downloadsReducer = slice.reducer;
