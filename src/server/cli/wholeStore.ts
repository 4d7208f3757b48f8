import { formatBytes } from '../../contract/bytes';
import type { Totals, Watcher } from '../modules/backup/manifest';
import { codeOf, isDiskFull, messageOf, Refusal } from '../platform/errors';
import { readEnvironment } from '../platform/settings/environment';
import { parseSettings } from '../platform/settings/settings';
import { closeStore, connectStore, type Store } from '../platform/store';
import { counted } from '../platform/text';
import { untilStopped } from './longRunning';
import { say } from './output';
import { Progress } from './progress';

/** Unlike `withServices` it does not migrate, so a new release can back up the store before it changes it. */
export async function withStore<T>(
  options: { create: boolean },
  use: (store: Store) => Promise<T>,
): Promise<T> {
  const store = await connectStore(parseSettings(readEnvironment()), options);
  return use(store).finally(() => closeStore(store));
}

function reasonOf(error: unknown): string {
  if (codeOf(error) === 'ENOENT') return `there is no ${(error as NodeJS.ErrnoException).path}.`;
  if (codeOf(error) === 'EISDIR') return 'it is a folder.';
  return isDiskFull(error) ? 'the disk is full.' : messageOf(error);
}

/** Shows the progress of `work`, and lets it tidy up after Ctrl-C. */
export async function watched<T>(failure: string, work: (watcher: Watcher) => Promise<T>): Promise<T> {
  const progress = new Progress();
  const stopping = new AbortController();
  void untilStopped().then(() => stopping.abort());
  try {
    return await work({
      signal: stopping.signal,
      progress: (text) => progress.show(text),
      warn(text) {
        progress.clear();
        say(`Warning: ${text}`);
      },
    });
  } catch (error) {
    if (stopping.signal.aborted) throw new Refusal('Stopped. Nothing was changed.');
    throw error instanceof Refusal ? error : new Refusal(`${failure}: ${reasonOf(error)}`);
  } finally {
    progress.clear();
  }
}

export const describeTotals = ({ records, files, bytes }: Totals): string =>
  `${counted(records, 'record')} and ${counted(files, 'file')} (${formatBytes(bytes)})`;
