import { call, delay, put, type SagaGenerator } from 'typed-redux-saga';
import { writeClipboard } from '../../services/clipboard';
import { onEvery, onLatest } from '../sagas/watchers';
import { copiedLabelExpired, copyRequested, textCopied } from './slice';

const COPIED_LABEL_MS = 2500;

export function* clipboardSaga(): SagaGenerator<void> {
  yield* onEvery(copyRequested, function* ({ payload: { id, text } }) {
    yield* call(writeClipboard, text);
    yield* put(textCopied(id));
  });
  yield* onLatest(textCopied, function* () {
    yield* delay(COPIED_LABEL_MS);
    yield* put(copiedLabelExpired());
  });
}
