import type { Action } from 'redux';
import { call, cancel, fork, join, put, race, select, take, type SagaGenerator } from 'typed-redux-saga';
import {
  fieldErrorsOf,
  follow,
  hasJobEnded,
  keepFresh,
  listedIn,
  loadPage,
  onEvery,
  onLeading,
  pollJob,
  publish,
  selectPageAt,
  showError,
  showNeutral,
  showSuccess,
  type Saga,
} from '../../core';
import { dataOf } from '../../lib/loadable';
import { filePath, PATHS } from '../../lib/paths';
import { holdPage } from '../../services/page';
import * as api from './api';
import { registeredFile } from './fileRegistry';
import { selectPreviousUploads, selectUploadFlow } from './selectors';
import {
  fileRejected,
  fileUploadConfirmed,
  previousUploadsFailed,
  previousUploadsLoaded,
  previousUploadsOpened,
  uploadAccepted,
  uploadCancelled,
  uploadChanged,
  uploadCompleted,
  uploadDeleted,
  uploadFailed,
  uploadFormRefused,
  uploadPolled,
  uploadProgressed,
  urlSubmitted,
  urlUploadConfirmed,
} from './slice';

const SUCCESS_NOTICE_MS = 30_000;
const PROCESSING_FAILED = 'File processing failed, please try again';

/** Runs one step of an upload. Cancelling aborts it; a failure resets the screen, if that still shows this upload. */
function* runStep(id: string, step: Saga): SagaGenerator<void> {
  const task = yield* fork(function* () {
    try {
      yield* step();
    } catch (error) {
      const fieldErrors = fieldErrorsOf(error, ['notificationEmail']);
      yield* put(fieldErrors ? uploadFormRefused({ id, fieldErrors }) : uploadFailed({ id }));
      if (!fieldErrors) yield* showError(error);
    }
  });
  const isCancel = (action: Action): boolean => uploadCancelled.match(action) && action.payload.id === id;
  const { cancellation } = yield* race({ done: join(task), cancellation: take(isCancel) });
  if (!cancellation) return;
  yield* cancel(task);
  yield* showSuccess('Your upload was cancelled successfully.');
}

function* sendFile(): SagaGenerator<void> {
  const flow = yield* select(selectUploadFlow);
  if (flow.step !== 'uploading') return;
  const { id, options } = flow;
  yield* runStep(id, function* () {
    const release = yield* call(holdPage);
    try {
      const upload = yield* api.uploadFile(registeredFile(id), options, (percent) =>
        uploadProgressed({ id, percent }),
      );
      yield* put(uploadAccepted({ id, upload: { ...upload, initialName: upload.initialName || flow.name } }));
    } finally {
      release();
    }
  });
}

function* sendUrl(): SagaGenerator<void> {
  const flow = yield* select(selectUploadFlow);
  if (flow.step !== 'sendingUrl') return;
  yield* runStep(flow.id, function* () {
    yield* put(uploadAccepted({ id: flow.id, upload: yield* api.uploadFromUrl(flow.url) }));
  });
}

/** Goes on when the user leaves the screen or starts another upload. */
function* awaitScan({ payload: { id, upload } }: ReturnType<typeof uploadAccepted>): SagaGenerator<void> {
  const isFromUrl = (yield* select(selectUploadFlow)).step === 'scanningUrl';
  yield* runStep(id, function* () {
    const job = yield* pollJob(upload.jobUuid, {
      ask: api.fetchUpload,
      isDone: hasJobEnded,
      *onPending(pending) {
        yield* put(uploadPolled({ id, upload: pending }));
      },
    });
    if (job.processingStatus === 'error')
      throw new Error((isFromUrl && job.statusDescription) || PROCESSING_FAILED);

    const sha1 = job.file?.hash || upload.file?.hash || '';
    const name =
      job.initialName || upload.initialName || job.file?.filename || upload.file?.filename || 'Your file';
    const link = sha1 ? { to: filePath(sha1), label: 'Click to View Details' } : undefined;
    yield* put(uploadCompleted({ id }));
    yield* showSuccess(`${name} was uploaded and scanned successfully.`, {
      link,
      durationMs: SUCCESS_NOTICE_MS,
    });
    yield* publish({ type: 'fileChanged', sha1, cause: 'scan' });
  });
}

function* showPreviousUploads(): SagaGenerator<void> {
  yield* put(previousUploadsOpened());
  const loadList: Saga = () => loadPage(api.fetchUploads, previousUploadsLoaded, previousUploadsFailed);
  const about = listedIn((state) => dataOf(selectPreviousUploads(state))?.rows.map(({ file }) => file?.hash));
  yield* keepFresh(loadList, { about, after: [uploadAccepted, uploadFailed, uploadChanged, uploadDeleted] });
}

/** The job of a deleted upload is gone, and polling it would end in an error. */
function* awaitScanUnlessDeleted(accepted: ReturnType<typeof uploadAccepted>): SagaGenerator<void> {
  const { id, upload } = accepted.payload;
  const isDeletion = (action: Action): boolean =>
    uploadDeleted.match(action) && action.payload.jobUuid === upload.jobUuid;
  const { deletion } = yield* race({ done: call(awaitScan, accepted), deletion: take(isDeletion) });
  if (deletion) yield* put(uploadFailed({ id }));
}

export function* uploadsSaga(): SagaGenerator<void> {
  yield* follow(selectPageAt(PATHS.uploads), showPreviousUploads);
  yield* onLeading(fileUploadConfirmed, sendFile);
  yield* onLeading(urlUploadConfirmed, sendUrl);
  yield* onEvery(uploadAccepted, awaitScanUnlessDeleted);
  yield* onEvery(fileRejected, ({ payload: reason }) => showError(reason));
  yield* onEvery(urlSubmitted, function* ({ payload: { url } }) {
    if (!url) yield* showNeutral('URL is required');
  });
}
