import { counted } from '../platform/text';
import type { Services } from '../services';
import { say } from './output';

/** Resolves on Ctrl-C or a service manager's request. Call it early: a signal before that would end the process at once. */
export const untilStopped = (): Promise<void> =>
  new Promise((resolve) => {
    // Not `once`: npm passes on a signal that the terminal has sent already, and a second must not cut the shutdown short.
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });

export function warnOfUnknownSettings({ platform }: Services): void {
  for (const name of platform.settings.unknownNames)
    say(`Warning: ${name} is not a setting, and is ignored.`);
}

/** Says which engines will look, because 'clean' is worth only as much as they are. */
export async function describeStart(services: Services): Promise<void> {
  warnOfUnknownSettings(services);
  const { results, starter_only, add_rules_command } = await services.engines.list();
  for (const { name, signature_count, problem } of results) {
    const size = signature_count == null ? '' : `, ${counted(signature_count, 'signature')}`;
    say(`Engine: ${name}${size}${problem ? ` (${problem})` : ''}`);
  }
  if (starter_only)
    say(`With the starter pack alone, 'clean' means little. Add signatures:\n  ${add_rules_command}`);
}
