import { Command } from 'commander';
import { COMMAND_LINE } from '../modules/audit/service';
import { describeProblem } from '../modules/engines/rules/service';
import { messageOf, Refusal } from '../platform/errors';
import { counted, withVisibleMarks } from '../platform/text';
import type { Services } from '../services';
import { printTable, say } from './output';
import { withServices } from './withServices';

const change = (verb: 'remove' | 'disable' | 'enable', name: string): Promise<void> =>
  withServices(async ({ engines, audit }) => {
    await engines.rules[verb](name);
    await audit.record(COMMAND_LINE, 'engine_changed', name, `rules ${verb}`);
  });

async function addPack({ engines: { rules }, audit }: Services, name: string, source: string): Promise<void> {
  const { ruleCount, problems, isChanged } = await rules.add(name, source, (step) => say(`${name}: ${step}`));
  if (isChanged)
    await audit.record(COMMAND_LINE, 'engine_changed', name, `rules add: ${counted(ruleCount, 'rule')}`);
  for (const problem of problems) say(withVisibleMarks(`${name}: left out ${describeProblem(problem)}`));
  say(`${name}: ${counted(ruleCount, 'rule')}, ${isChanged ? 'in use from the next scan on' : 'unchanged'}.`);
}

const list = (): Promise<void> =>
  withServices(async ({ engines: { rules } }) => {
    const packs = await rules.packs();
    printTable(
      ['NAME', 'RULES', 'ERRORS', 'DATE', 'SOURCE'],
      packs.map(({ name, ruleNames, problems, defTime, source }) => [
        name,
        String(ruleNames.length),
        String(problems.length),
        defTime?.slice(0, 10) ?? '-',
        source,
      ]),
    );
    for (const { name, problems } of packs) {
      for (const problem of problems) say(withVisibleMarks(`${name}: left out ${describeProblem(problem)}`));
    }
    for (const rule of await rules.disabledRules()) say(`Disabled: ${rule}`);
  });

/** One source that is away must not keep the other packs old. */
const update = (only?: string): Promise<void> =>
  withServices(async (services) => {
    const packs = await services.engines.rules.sources(only);
    if (packs.length === 0) say('No pack has been added, so there is nothing to update.');
    const failures: string[] = [];
    for (const { name, source } of packs) {
      await addPack(services, name, source).catch((error: unknown) => {
        failures.push(`${name} keeps its earlier rules. ${messageOf(error)}`);
      });
    }
    if (failures.length > 0) throw new Refusal(failures.join(' '));
  });

export const rulesCommand = new Command('rules').description('manage YARA packs');

rulesCommand
  .command('add <name> <path>')
  .description('add or replace a pack, from a file, a folder, a zip or a URL')
  .action((name: string, source: string) => withServices((services) => addPack(services, name, source)));
rulesCommand.command('list').description('list the packs, and the rules that are left out').action(list);
rulesCommand
  .command('update [name]')
  .description('read every pack, or one, again from where it came')
  .action(update);
rulesCommand
  .command('remove <name>')
  .description('remove a pack')
  .action(async (name: string) => {
    await change('remove', name);
    say(`Removed ${name}.`);
  });
rulesCommand
  .command('disable <rule>')
  .description("ignore a rule's matches, in every pack and after updates")
  .action(async (rule: string) => {
    await change('disable', rule);
    say(`Disabled ${rule}. A file that it matched changes its verdict when it is rescanned.`);
  });
rulesCommand
  .command('enable <rule>')
  .description('heed a disabled rule again')
  .action(async (rule: string) => {
    await change('enable', rule);
    say(`Enabled ${rule}.`);
  });
