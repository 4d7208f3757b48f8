import { call, put, race, select, take, type SagaGenerator } from 'typed-redux-saga';
import type { RootState } from '../../app/rootState';
import {
  fieldErrorsOf,
  endingWith,
  follow,
  hasJobEnded,
  isAbout,
  keepFresh,
  load,
  onEvery,
  onLeading,
  pollJob,
  publish,
  selectConfig,
  selectRouteHash,
  showError,
  showNeutral,
  showSuccess,
  type FileChange,
} from '../../core';
import { openMail } from '../../services/page';
import { selectAccount } from '../auth';
import * as api from './api';
import { selectFile, selectIsRescanning, selectReportFlow } from './selectors';
import {
  detailsFailed,
  detailsLoaded,
  detectionsFailed,
  detectionsLoaded,
  fileClosed,
  fileNotFound,
  reportDismissed,
  reportRefused,
  reportSent,
  reportSubmitted,
  rescanEnded,
  rescanRequested,
  rescanStarted,
} from './slice';

function* loadFile(hash: string): SagaGenerator<void> {
  yield* load(
    () => api.fetchDetails(hash),
    (found) => (Array.isArray(found) ? fileNotFound(found) : detailsLoaded(found)),
    detailsFailed,
  );
  const file = yield* select(selectFile);
  if (file) yield* load(() => api.fetchDetections(file.sha1), detectionsLoaded, detectionsFailed);
}

function* showFile(hash: string): SagaGenerator<void> {
  const about = (change: FileChange, state: RootState): boolean => {
    const file = selectFile(state);
    // An upload from this tab names only its SHA-1, and may be the unknown file that the address names otherwise.
    return file ? isAbout(change, file.sha1) : change.cause === 'scan' || isAbout(change, hash);
  };
  yield* endingWith(fileClosed(), () => keepFresh(() => loadFile(hash), { about }));
}

function* rescan({ payload: sha1, meta }: ReturnType<typeof rescanRequested>): SagaGenerator<void> {
  if (yield* select(selectIsRescanning, sha1)) return;
  yield* put(rescanStarted(sha1));
  yield* endingWith(rescanEnded(sha1), function* () {
    const job = yield* pollJob(yield* api.startRescan(sha1, meta.password), {
      ask: api.fetchRescanJob,
      isDone: hasJobEnded,
    });
    if (job.processingStatus === 'error')
      throw new Error(job.statusDescription || 'The rescan failed, please try again');
    yield* showSuccess('Rescan was completed successfully.');
    yield* publish({ type: 'fileChanged', sha1, cause: 'scan' });
  });
}

function* report(sha1: string, message: string): SagaGenerator<void> {
  const { reportIssueUrl, supportEmail } = yield* select(selectConfig);
  const subject = `Issue with file ${sha1}`;
  try {
    if (reportIssueUrl) {
      yield* api.sendReport(reportIssueUrl, {
        email: (yield* select(selectAccount))?.email,
        subject,
        message,
      });
      yield* showSuccess('Your report was sent successfully');
    } else if (supportEmail) {
      yield* call(openMail, supportEmail, subject, message);
      yield* showNeutral(`Your mail program should now open, with the report addressed to ${supportEmail}.`);
    } else {
      throw new Error('Reports have nowhere to go: config.json has no reportIssueUrl and no supportEmail.');
    }
    yield* put(reportSent());
  } catch (error) {
    const fieldErrors = fieldErrorsOf(error, ['message']);
    yield* put(reportRefused(fieldErrors));
    if (!fieldErrors) yield* showError(error);
  }
}

export function* fileSaga(): SagaGenerator<void> {
  yield* follow(selectRouteHash, showFile);
  yield* onEvery(rescanRequested, rescan);
  yield* onLeading(reportSubmitted, function* ({ payload: { sha1, message } }) {
    if ((yield* select(selectReportFlow)).step !== 'sending') return;
    yield* race([call(report, sha1, message), take([reportDismissed.match, fileClosed.match])]);
  });
}
