import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { until } from '../until';

/** The first of these folders, or of the PATH's, that has the program. */
export function findProgram(name: string, folders: string[], remedy: string): string {
  const found = [...folders, ...(process.env.PATH ?? '').split(path.delimiter)]
    .map((folder) => path.join(folder, name))
    .find((file) => existsSync(file));
  if (!found) throw new Error(`These tests need "${name}". ${remedy}`);
  return found;
}

/** Starts a server, and returns once `answers` no longer throws. If it ends instead, its own words say why. */
export async function startDaemon(
  [program, ...args]: string[],
  options: SpawnOptions,
  answers: () => Promise<unknown>,
) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (data) => (output = (output + data).slice(-4000)));
  const ended = once(child, 'exit');
  const abandon = () => child.kill('SIGQUIT');
  process.on('exit', abandon);

  await until(() => {
    if (child.exitCode !== null || child.signalCode) throw new Error(`${program} did not start:\n${output}`);
    return answers().then(
      () => true,
      () => false,
    );
  });
  return async (signal: NodeJS.Signals) => {
    process.off('exit', abandon);
    child.kill(signal);
    await ended;
  };
}
