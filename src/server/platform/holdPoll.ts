import type { Events } from './events';
import { SECOND } from './time';

const HOLD_MS = SECOND;

/**
 * Reads a job, and waits a moment for one that is still running. Most jobs end within that moment,
 * which saves the client a whole polling interval.
 */
export async function holdPoll<Job>(
  events: Events,
  jobId: string,
  read: () => Promise<Job>,
  isRunning: (job: Job) => boolean,
): Promise<Job> {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const timer = setTimeout(release, HOLD_MS);
  // Listen before the first read, or a job that ends in between would be missed.
  const unsubscribe = events.subscribe((event) => {
    if (event.type === 'jobSettled' && event.jobId === jobId) release();
  });
  try {
    const job = await read();
    return isRunning(job) ? await released.then(read) : job;
  } finally {
    clearTimeout(timer);
    unsubscribe();
  }
}
