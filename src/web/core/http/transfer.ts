import type { Action } from 'redux';
import { buffers, eventChannel } from 'redux-saga';
import { call, fork, put, take, type SagaGenerator } from 'typed-redux-saga';
import { send, type HttpCall, type HttpOutcome } from '../../services/http';

function* sendAbortably(httpCall: HttpCall): SagaGenerator<HttpOutcome> {
  const controller = new AbortController();
  try {
    return yield* call(send, httpCall, controller);
  } finally {
    // This matters when the saga was cancelled. It does nothing to a call that has ended.
    controller.abort();
  }
}

/** Makes one HTTP call, which is aborted when the calling saga is cancelled. */
export function* transfer(
  httpCall: HttpCall,
  progressed?: (percent: number) => Action,
): SagaGenerator<HttpOutcome> {
  if (!progressed) return yield* sendAbortably(httpCall);

  let onProgress: HttpCall['onProgress'];
  const percents = eventChannel<number>((emit) => {
    onProgress = emit;
    return () => undefined;
  }, buffers.sliding(1));
  const relay = yield* fork(function* () {
    while (true) yield* put(progressed(yield* take(percents)));
  });
  try {
    return yield* sendAbortably({ ...httpCall, onProgress });
  } finally {
    relay.cancel();
    percents.close();
  }
}
