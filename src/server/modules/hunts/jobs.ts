import type { JobKind } from '../../platform/queue/queue';

/** One turn of a hunt. A turn is short, and queues the next behind those of other accounts. */
export type HuntJob = LiveTurn | RetroTurn;

export interface LiveTurn {
  huntId: number;
  queuedAt: string;
}

export interface RetroTurn {
  retroId: string;
  /** A turn that runs twice finds that the hunt has moved on. */
  nextFileId: number;
}

// Rules that fail are a result. These attempts are for a disk or a database that is away for a while.
export const HUNT: JobKind<HuntJob> = { name: 'hunt', attempts: 8 };

export const FILES_PER_TURN = 100;

/** A hunt stops when its rules have not finished on this many files in a row. */
export const MAX_FAILURES = 3;
