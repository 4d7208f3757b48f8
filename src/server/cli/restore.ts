import { Command } from 'commander';
import { Restore, verifyBackup } from '../modules/backup/restore';
import { say } from './output';
import { describeTotals, watched, withStore } from './wholeStore';

async function restore(file: string, { check }: { check?: boolean }): Promise<void> {
  const summary = await watched(`Cannot restore ${file}`, async (watcher) => {
    const backup = await verifyBackup(file, watcher);
    const { version, createdAt } = backup.manifest;
    const origin = `the backup that Assay ${version} made at ${createdAt}`;
    if (check) return `${file} is ${origin}, and is whole.`;
    const totals = await withStore({ create: true }, (store) => new Restore(store, backup, watcher).run());
    return `Restored ${describeTotals(totals)} from ${origin}.`;
  });
  say(summary);
}

export const restoreCommand = new Command('restore')
  .description('fill an empty store, of either kind, from a backup')
  .argument('<file>', 'what "backup" wrote')
  .option('--check', 'only verify the file')
  .action(restore);
