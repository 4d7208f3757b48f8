import { createAction } from '@reduxjs/toolkit';
import { replace } from 'connected-react-router';
import { call, delay, put, select, type SagaGenerator } from 'typed-redux-saga';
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

/** A task of its own, so that neither the redirect nor a slow server holds up the other. */
export function* endServerSession(): SagaGenerator<void> {
  if (!(yield* select(selectHasFeature, 'account')) || !(yield* call(stored.authToken.read))) return;
  try {
    yield* api.endServerSession();
  } catch (error) {
    console.warn(`The server did not end the session: ${messageOf(error)}`);
  }
}

export function* signOut(): SagaGenerator<void> {
  const isAsked = (yield* select(selectLocation)).state !== UNASKED;
  if (isAsked) {
    yield* put(signOutStarted());
    yield* call(stored.returnTo.write, null);
  }
  yield* call(stored.authToken.write, null);
  yield* put(signedOut());
  yield* put(noticesCleared());
  if (isAsked) {
    yield* delay(NOTICE_DELAY_MS);
    yield* showNeutral('You are signed out.');
  }
  yield* redirect(PATHS.signIn);
}
