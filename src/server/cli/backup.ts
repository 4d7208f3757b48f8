import { Command } from 'commander';
import { backUp } from '../modules/backup/backup';
import { say } from './output';
import { describeTotals, watched, withStore } from './wholeStore';

async function backup(file: string): Promise<void> {
  const totals = await withStore({ create: false }, (store) =>
    watched(`Cannot back up to ${file}`, (watcher) => backUp(store, file, watcher)),
  );
  say(`Backed up ${describeTotals(totals)} to ${file}, and verified it.`);
}

export const backupCommand = new Command('backup')
  .description('write all records and files to one file, while the server runs')
  .argument('<file>', 'a new file, or an earlier backup to replace')
  .action(backup);
