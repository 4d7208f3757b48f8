import { createAction } from '@reduxjs/toolkit';
import { replace } from 'connected-react-router';
import { call, delay, fork, put, select, type SagaGenerator } from 'typed-redux-saga';
import {
  messageOf,
  noticesCleared,
  redirect,
  selectHasFeature,
  selectLocation,
  showNeutral,
} from '../../core';
import { PATHS } from '../../lib/paths';
import { stored } from '../../services/storage';
import * as api from './api';
import { signedOut } from './slice';

const NOTICE_DELAY_MS = 400;
const UNASKED = 'unasked';

/** The user is signing out, and the token is still stored. */
export const signOutStarted = createAction('auth/signOutStarted');

/** Signs out without a word: after a 401, or when another tab has signed out. */
export function* leaveQuietly(): SagaGenerator<void> {
  yield* put(replace(PATHS.logOut, UNASKED));
}

function* tellServer(): SagaGenerator<void> {
  try {
    yield* api.endServerSession();
  } catch (error) {
    console.warn(`The server did not end the session: ${messageOf(error)}`);
  }
}

/** A task of its own, so that a slow server does not hold up the redirect, nor the redirect abort the call. */
export function* giveUpToken(): SagaGenerator<void> {
  // The forked call has read the token by the time that `fork` returns.
  if ((yield* select(selectHasFeature, 'account')) && (yield* call(stored.authToken.read)))
    yield* fork(tellServer);
  yield* call(stored.authToken.write, null);
  yield* call(stored.returnTo.write, null);
}

export function* signOut(): SagaGenerator<void> {
  const isAsked = (yield* select(selectLocation)).state !== UNASKED;
  if (isAsked) yield* put(signOutStarted());
  else yield* call(stored.authToken.write, null);
  yield* put(signedOut());
  yield* put(noticesCleared());
  if (isAsked) {
    yield* delay(NOTICE_DELAY_MS);
    yield* showNeutral('You are signed out.');
  }
  yield* redirect(PATHS.signIn);
}
