import type { SagaGenerator } from 'typed-redux-saga';
import type { Upload } from '../../../contract/schemas/uploads';
import { del, patch, post } from '../../core';

const uploadPath = (jobUuid: string): string => `/dashboard/uploads/${encodeURIComponent(jobUuid)}/`;

export function* renewKey(): SagaGenerator<void> {
  yield* post('/dashboard/settings/key/');
}

/** Returns whether the file can now be downloaded, which other uploads of it decide too. */
export function* setWithheld(jobUuid: string, isWithheld: boolean): SagaGenerator<boolean> {
  return Boolean((yield* patch<Upload>(uploadPath(jobUuid), { isWithheld })).file?.isDownloadable);
}

export function* deleteUpload(jobUuid: string): SagaGenerator<void> {
  yield* del(uploadPath(jobUuid));
}
