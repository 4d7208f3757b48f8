import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { LOCATION_CHANGE } from 'connected-react-router';
import { shallowEqual } from 'react-redux';

/** What the user is asked to confirm. It stays open while the call runs. */
export type Question =
  { about: 'nothing' } | { about: 'keyRenewal' } | { about: 'uploadDeletion'; jobUuid: string; name: string };

const nothing = (): Question => ({ about: 'nothing' });

const slice = createSlice({
  name: 'account',
  initialState: nothing,
  reducers: {
    keyRenewalRequested: (): Question => ({ about: 'keyRenewal' }),
    uploadDeletionRequested: (
      _,
      { payload }: PayloadAction<{ jobUuid: string; name: string }>,
    ): Question => ({
      about: 'uploadDeletion',
      ...payload,
    }),
    questionClosed: nothing,
    // The user may have gone on to another question meanwhile.
    questionSettled: (open, { payload }: PayloadAction<Question>): Question =>
      shallowEqual(open, payload) ? nothing() : open,
  },
  extraReducers: (builder) => builder.addCase(LOCATION_CHANGE, nothing),
});

export const questionConfirmed = createAction('account/questionConfirmed');
export const withholdingChosen = createAction<{ jobUuid: string; isWithheld: boolean }>(
  'account/withholdingChosen',
);

export const { keyRenewalRequested, uploadDeletionRequested, questionClosed, questionSettled } =
  slice.actions;
export const accountReducer = slice.reducer;
