import { put, type SagaGenerator } from 'typed-redux-saga';
import { isHandled, messageOf } from '../http/RequestError';
import { noticeRaised, type Notice } from './actions';

export function* showSuccess(
  message: string,
  options?: Omit<Notice, 'kind' | 'message'>,
): SagaGenerator<void> {
  yield* put(noticeRaised({ kind: 'success', message, ...options }));
}

export function* showNeutral(message: string): SagaGenerator<void> {
  yield* put(noticeRaised({ kind: 'neutral', message }));
}

/** Takes a text or anything thrown. A 401, a 429 and a cancelled request need no further word. */
export function* showError(error: unknown, message = messageOf(error)): SagaGenerator<void> {
  if (!isHandled(error)) yield* put(noticeRaised({ kind: 'error', message }));
}
