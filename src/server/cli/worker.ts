import { Command } from 'commander';
import { setTimeout as sleep } from 'node:timers/promises';
import { NoData } from '../platform/database/open';
import { VERSION } from '../platform/installation';
import { MINUTE, SECOND } from '../platform/time';
import type { Services } from '../services';
import { startWorkers } from '../workers';
import { describeStart, untilStopped } from './longRunning';
import { say } from './output';
import { withServices } from './withServices';

const STORE_WAIT_MS = MINUTE;

async function work(services: Services): Promise<void> {
  const stopped = untilStopped();
  await describeStart(services);
  const stopWorkers = startWorkers(services, { scans: true });
  say(`Assay ${VERSION} is waiting for files to scan.`);
  await stopped;
  await stopWorkers();
}

/** Only `serve` makes a store, and on many machines it may be starting at this same moment. */
async function workOnceStoreExists(): Promise<void> {
  const deadline = Date.now() + STORE_WAIT_MS;
  for (let isFirst = true; ; isFirst = false) {
    try {
      return await withServices(work);
    } catch (error) {
      if (!(error instanceof NoData && error.isShared) || Date.now() > deadline) throw error;
      if (isFirst) say(`${error.message} Waiting a minute for that.`);
      await sleep(SECOND);
    }
  }
}

export const workerCommand = new Command('worker')
  .description('run scan workers alone')
  .action(workOnceStoreExists);
