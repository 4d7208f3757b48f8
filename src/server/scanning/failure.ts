import { messageOf } from '../platform/errors';

const RESCAN_REMEDY = 'Rescan the file.';

/** Why an engine gave no answer, in words for the file's page. */
export class EngineFailure extends Error {
  constructor(
    reason: string,
    readonly remedy: string = RESCAN_REMEDY,
  ) {
    super(reason);
  }

  static from(error: unknown): EngineFailure {
    return error instanceof EngineFailure ? error : new EngineFailure(messageOf(error));
  }
}

export const timeLimitFailure = (limitMs: number): EngineFailure =>
  new EngineFailure(
    `It did not finish within the limit of ${limitMs / 1000} s.`,
    'Rescan the file when the server is less busy.',
  );
