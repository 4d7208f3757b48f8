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

/**
 * Starts this process's background work. Without `scans` it leaves alone all that reads the insides of a file.
 * Returns the function that stops the sweeps; the queue's workers stop with the queue.
 */
export function startWorkers(services: Services, { scans }: { scans: boolean }): () => Promise<void> {
  const { platform, links, fetcher, packer, scanRunner, huntRunner } = services;
  for (const worker of [platform.mailer, links, fetcher, packer]) worker.startWorker();
  if (scans) for (const worker of [scanRunner, huntRunner]) worker.startWorker();

  let sweeping = sweep(services);
  const timer = setInterval(() => {
    sweeping = sweeping.then(() => sweep(services));
  }, SWEEP_EVERY_MS);
  return () => {
    clearInterval(timer);
    return sweeping;
  };
}
