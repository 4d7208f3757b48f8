import { createAction } from '@reduxjs/toolkit';

/** The API answered 401 to the stored token. */
export const sessionExpired = createAction('http/sessionExpired');

/** Takes the request's duration in seconds. */
export const requestTimed = createAction<number>('http/requestTimed');
