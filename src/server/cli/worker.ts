import { Command } from 'commander';
import { VERSION } from '../platform/installation';
import type { Services } from '../services';
import { startWorkers } from '../workers';
import { describeStart, untilStopped } from './longRunning';
import { say } from './output';
import { withServices } from './withServices';

async function work(services: Services): Promise<void> {
  const stopped = untilStopped();
  await describeStart(services);
  const stopWorkers = startWorkers(services, { scans: true });
  say(`Assay ${VERSION} is waiting for files to scan.`);
  await stopped;
  await stopWorkers();
}

export const workerCommand = new Command('worker')
  .description('run scan workers alone')
  .action(() => withServices(work));
