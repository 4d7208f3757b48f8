import { Command } from 'commander';
import { hasRole } from '../../contract/roles';
import type { MalwareStatus } from '../../contract/schemas/files';
import { decodeText } from '../../contract/text';
import { isActive, toActor } from '../modules/accounts/views';
import { VERDICT_WORDS } from '../modules/files/verdictText';
import type { Imported } from '../modules/imports/service';
import { findFiles, type Found } from '../modules/imports/walk';
import { requireTags } from '../modules/notes/tags';
import { SCAN } from '../modules/scans/service';
import type { Actor } from '../platform/actor';
import { Refusal } from '../platform/errors';
import { counted, withVisibleMarks } from '../platform/text';
import type { Services } from '../services';
import { startWorkers } from '../workers';
import { accountOf } from './accountOf';
import { describeStart } from './longRunning';
import { print, say } from './output';
import { Progress } from './progress';
import { withServices } from './withServices';

interface Options {
  as: string;
  private?: boolean;
  download: boolean;
  tag?: string[];
}

type Taken = Imported & { shownPath: string };

// Each poll waits for a second, and a worker looks for jobs twice as often.
const IDLE_POLLS_BEFORE_SCANNING = 3;

async function takeAll(services: Services, actor: Actor, found: Found[], options: Options): Promise<Taken[]> {
  const terms = { isPrivate: options.private ?? false, isWithheld: !options.download };
  const progress = new Progress();
  const taken: Taken[] = [];
  for (const [index, { path, problem }] of found.entries()) {
    const shownPath = withVisibleMarks(decodeText(path));
    progress.show(`Taking in file ${index + 1} of ${found.length}`);
    try {
      if (problem) throw new Refusal(problem);
      const imported = await services.imports.take(actor, path, terms);
      if (options.tag) await services.analystTags.add(actor, imported.sha256, options.tag);
      taken.push({ ...imported, shownPath });
    } catch (error) {
      progress.clear();
      if (!(error instanceof Refusal)) throw error;
      say(`${shownPath}: ${error.message}`);
    }
  }
  progress.clear();
  return taken;
}

/** Leaves the scanning to a running server, whose settings may name more engines than this shell's. */
async function printVerdicts(services: Services, actor: Actor, taken: Taken[]): Promise<MalwareStatus[]> {
  const progress = new Progress();
  const verdicts: MalwareStatus[] = [];
  let stopWorkers: (() => Promise<void>) | undefined;
  for (const { job, sha256, shownPath } of taken) {
    let verdict: MalwareStatus | undefined;
    for (let idlePolls = 0; !(verdict = await services.imports.verdictOf(actor, job));) {
      progress.show(`Scanned ${verdicts.length} of ${taken.length}`);
      const isScanning = (await services.platform.queue.state()).some(
        ({ kind, running }) => kind === SCAN.name && running > 0,
      );
      idlePolls = isScanning ? 0 : idlePolls + 1;
      if (stopWorkers || idlePolls < IDLE_POLLS_BEFORE_SCANNING) continue;
      progress.clear();
      say('No server or worker is scanning, so this command does.');
      await describeStart(services);
      stopWorkers = startWorkers(services, { scans: true });
    }
    progress.clear();
    print(`${verdict}\t${sha256}\t${shownPath}`);
    verdicts.push(verdict);
    progress.show(`Scanned ${verdicts.length} of ${taken.length}`);
  }
  progress.clear();
  await stopWorkers?.();
  return verdicts;
}

function summarise(taken: Taken[], verdicts: MalwareStatus[]): string {
  const earlier = taken.filter(({ isNew }) => !isNew).length;
  const counts = Object.entries(VERDICT_WORDS).map(
    ([status, word]) => `${verdicts.filter((verdict) => verdict === status).length} ${word}`,
  );
  return `${counted(taken.length, 'file')}${earlier > 0 ? `, ${earlier} of them from an earlier import` : ''}: ${counts.join(', ')}.`;
}

async function importPaths(services: Services, paths: string[], options: Options): Promise<void> {
  const account = await accountOf(services, options.as);
  if (!isActive(account) || !hasRole(account.role, 'analyst'))
    throw new Refusal(`${account.email} may not upload files.`);
  if (options.tag) requireTags(options.tag);

  const found = await findFiles(paths, services.platform.settings.dataDir);
  const taken = await takeAll(services, toActor(account), found, options);
  say(summarise(taken, await printVerdicts(services, toActor(account), taken)));
  if (taken.length < found.length)
    throw new Refusal(`${found.length - taken.length} of ${found.length} could not be imported.`);
}

export const importCommand = new Command('import')
  .description('take in files and folders, and print each verdict; run it again to resume')
  .argument('<path...>')
  .requiredOption('--as <email>', 'the account whose uploads they become')
  .option('--private', 'the files exist for that account alone')
  .option('--no-download', 'share the verdicts, but not the bytes')
  .option('--tag <tag>', 'tag each file; may be repeated', (tag, tags: string[] = []) => [...tags, tag])
  .action((paths: string[], options: Options) =>
    withServices((services) => importPaths(services, paths, options)),
  );
