import { Worker } from 'node:worker_threads';
import { messageOf } from '../../platform/errors';
import { JOBS, type JobReply, type JobRequest } from './jobs';
import { surplusBytes } from './memory';

// A scan blocks this thread, which then cannot notice that the server was killed. Another thread can.
const ORPHAN_WATCH = `setInterval(() => {
  if (process.ppid !== ${process.ppid}) process.kill(process.pid, 'SIGKILL');
}, 500);`;

async function answer({ name, args }: JobRequest): Promise<JobReply> {
  try {
    const value = await (JOBS[name] as (...args: unknown[]) => unknown)(...args);
    return { value, surplusBytes: surplusBytes() };
  } catch (error) {
    return { error: messageOf(error), surplusBytes: surplusBytes() };
  }
}

process.title = 'assay-scan';
new Worker(ORPHAN_WATCH, { eval: true, execArgv: [] }).unref();

// Ctrl-C and systemd signal the whole group. The server ends this process once its scans are through.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
process.on('disconnect', () => process.exit());
process.on('message', (request: JobRequest) => void answer(request).then((reply) => process.send?.(reply)));
