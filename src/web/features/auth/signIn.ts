import { replace } from 'connected-react-router';
import { createPath } from 'history';
import { call, put, select, type SagaGenerator } from 'typed-redux-saga';
import {
  endingWith,
  fieldErrorsOf,
  noticesCleared,
  redirect,
  selectConfig,
  selectLocation,
  showError,
  showNeutral,
  showSuccess,
} from '../../core';
import { isOwnPath, mendPath, PATHS } from '../../lib/paths';
import { stored } from '../../services/storage';
import * as api from './api';
import {
  linkRefused,
  linkSent,
  signedOut,
  tokenExchangeEnded,
  tokenExchangeStarted,
  type linkRequested,
} from './slice';

const LINK_SENT = "We've sent you an email with a sign in link.";
const NO_MAIL = 'This server sends no email. Ask an administrator for your sign in link.';
const LINK_FAILED = 'There was an issue with signing you in. Please try again or contact our support.';
const TOKEN_EXPIRED = 'Your sign in token has expired. Please try again.';

export function* sendLink({ payload }: ReturnType<typeof linkRequested>): SagaGenerator<void> {
  try {
    yield* api.requestLink(payload.email);
    yield* put(linkSent());
    yield* (yield* select(selectConfig)).signIn.mail ? showSuccess(LINK_SENT) : showNeutral(NO_MAIL);
  } catch (error) {
    const fieldErrors = fieldErrorsOf(error, ['email']);
    yield* put(linkRefused(fieldErrors));
    if (!fieldErrors) yield* showError(error, LINK_FAILED);
  }
}

/** In storage, because the mail's link opens in another tab. */
export function* rememberDestination(): SagaGenerator<void> {
  const location = yield* select(selectLocation);
  yield* call(stored.returnTo.write, location.pathname === PATHS.root ? null : createPath(location));
}

function* takeDestination(): SagaGenerator<string> {
  const path = (yield* call(stored.returnTo.read)) ?? '';
  yield* call(stored.returnTo.write, null);
  return isOwnPath(path) ? path.replace(/^[^?#]*/, mendPath) : PATHS.root;
}

function* exchange(email: string | null, token: string | null): SagaGenerator<void> {
  try {
    // The token leaves the address bar and the history before anything else happens.
    yield* redirect(PATHS.signIn);
    if (!email || !token) throw new Error('The link is incomplete.');
    yield* call(stored.authToken.write, yield* api.exchangeToken({ email, token }));
    yield* put(noticesCleared());
    yield* put(replace(yield* takeDestination()));
  } catch (error) {
    yield* showError(error, TOKEN_EXPIRED);
  }
}

export function* signInByLink(): SagaGenerator<void> {
  const { search } = yield* select(selectLocation);
  // A `+` that a mail program left unescaped belongs to the address or the token: neither has spaces.
  const link = new URLSearchParams(search.replaceAll('+', '%2B'));
  const [email, token] = [link.get('email'), link.get('token')];
  if (email === null && token === null) return;

  yield* put(signedOut());
  yield* put(tokenExchangeStarted());
  yield* endingWith(tokenExchangeEnded(), () => exchange(email, token));
}
