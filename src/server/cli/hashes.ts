import { Command } from 'commander';
import { COMMAND_LINE } from '../modules/audit/service';
import { counted } from '../platform/text';
import { SECOND } from '../platform/time';
import { printTable, say } from './output';
import { withServices } from './withServices';

const PROGRESS_EVERY_MS = 2 * SECOND;
const SHOWN_LINES = 10;

const hashes = (count: number): string => `${count.toLocaleString('en')} ${count === 1 ? 'hash' : 'hashes'}`;

const add = (name: string, source: string, { good = false }: { good?: boolean }): Promise<void> =>
  withServices(async ({ engines, audit }) => {
    let saidAt = Date.now();
    const onProgress = (count: number): void => {
      if (Date.now() - saidAt < PROGRESS_EVERY_MS) return;
      saidAt = Date.now();
      say(`${name}: ${hashes(count)} so far`);
    };
    const { count, skippedLines } = await engines.hashes.add(name, source, { isGood: good, onProgress });
    await audit.record(
      COMMAND_LINE,
      'engine_changed',
      name,
      `hashes add: ${hashes(count)}, ${good ? 'good' : 'bad'}`,
    );
    if (skippedLines.length > 0) {
      const numbers =
        skippedLines.slice(0, SHOWN_LINES).join(', ') + (skippedLines.length > SHOWN_LINES ? ', …' : '');
      say(
        `${name}: left out ${counted(skippedLines.length, 'line')} with a damaged hash or that of the empty file: ${numbers}`,
      );
    }
    say(`${name}: ${hashes(count)}, known to be ${good ? 'good' : 'bad'}, in use from the next scan on.`);
  });

const list = (): Promise<void> =>
  withServices(async ({ engines }) => {
    printTable(
      ['NAME', 'KIND', 'HASHES', 'ADDED'],
      (await engines.hashes.active()).map(({ name, vouches, signatureCount, defTime }) => [
        name,
        vouches ? 'good' : 'bad',
        String(signatureCount),
        defTime ?? '-',
      ]),
    );
  });

const remove = (name: string): Promise<void> =>
  withServices(async ({ engines, audit }) => {
    await engines.hashes.remove(name);
    await audit.record(COMMAND_LINE, 'engine_changed', name, 'hashes remove');
    say(`Removed ${name}.`);
  });

export const hashesCommand = new Command('hashes').description(
  'manage lists of known-bad and known-good hashes',
);

hashesCommand
  .command('add <name> <file>')
  .description('add or replace a list, from a text or CSV file or its URL')
  .option('--good', 'the files are known to be good, which silences heuristics')
  .action(add);
hashesCommand.command('list').description('list the lists').action(list);
hashesCommand.command('remove <name>').description('remove a list').action(remove);
