import { LOOK_AT_SIGNATURES_EVERY_MS } from './modules/rescans/service';
import { SWEEP_EVERY_MS } from './platform/time';
import type { Services } from './services';

/** Removes what has expired. Any number of processes may do it at once. */
export async function sweep({
  platform,
  sessions,
  packer,
  sampleSweeper,
  inbox,
  liveHunts,
}: Services): Promise<void> {
  for (const keeper of [platform.temporaryFiles, sessions, packer, sampleSweeper, inbox, liveHunts]) {
    await keeper.sweep().catch((error: unknown) => platform.log.error({ err: error }, 'sweep failed'));
  }
}

/** Works now and after each pause. Returns the function that stops it. */
function repeat(pauseMs: number, work: () => Promise<void>): () => Promise<void> {
  let working = work();
  const timer = setInterval(() => {
    working = working.then(work);
  }, pauseMs);
  return () => {
    clearInterval(timer);
    return working;
  };
}

/**
 * Starts this process's background work. Without `scans` it leaves alone all that reads the insides of a file.
 * Returns the function that stops the timed work; the queue's workers stop with the queue.
 */
export function startWorkers(services: Services, { scans }: { scans: boolean }): () => Promise<void> {
  const { platform, links, fetcher, packer, scanRunner, huntRunner, rescans } = services;
  for (const worker of [platform.mailer, links, fetcher, packer]) worker.startWorker();
  const stops = [repeat(SWEEP_EVERY_MS, () => sweep(services))];
  if (scans) {
    for (const worker of [scanRunner, huntRunner, rescans]) worker.startWorker();
    const logFailure = (error: unknown): void => platform.log.error({ err: error }, 'signature check failed');
    stops.push(repeat(LOOK_AT_SIGNATURES_EVERY_MS, () => rescans.lookAtSignatures().catch(logFailure)));
  }
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}
