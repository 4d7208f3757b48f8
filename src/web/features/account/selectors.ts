import type { RootState } from '../../app/rootState';
import { selectLocation } from '../../core';
import type { Question } from './slice';

export const selectQuestion = (state: RootState): Question => state.account;

/** The server's word for why single sign-on came back to the sign-in screen. */
export const selectSingleSignOnFailure = (state: RootState): string | null =>
  new URLSearchParams(selectLocation(state).search).get('sso');
