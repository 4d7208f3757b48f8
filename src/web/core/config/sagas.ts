import { call, put, type SagaGenerator } from 'typed-redux-saga';
import { isSuccess } from '../../services/http';
import { baseUrl } from '../../services/page';
import { messageOf, RequestError } from '../http/RequestError';
import { transfer } from '../http/transfer';
import { readConfig } from './readConfig';
import { configFailed, configLoaded } from './slice';
import type { AppConfig } from './types';

export function* fetchConfig(): SagaGenerator<AppConfig> {
  const base = yield* call(baseUrl);
  const url = new URL('config.json', base).href;
  // A static host may let browsers keep the file for days, and an edit should count at the next load.
  const headers = { 'Cache-Control': 'no-cache' };
  const outcome = yield* transfer({ method: 'GET', url, headers, responseType: 'text' });
  if (outcome.kind !== 'answered') throw RequestError.unreachable();
  if (!isSuccess(outcome.status)) throw new RequestError(outcome.status, null);
  return readConfig(String(outcome.data), base);
}

/** Returns whether the dashboard can start. */
export function* loadConfig(): SagaGenerator<boolean> {
  try {
    yield* put(configLoaded(yield* fetchConfig()));
    return true;
  } catch (error) {
    yield* put(configFailed(messageOf(error)));
    return false;
  }
}
