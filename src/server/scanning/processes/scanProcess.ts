import { fork, type ChildProcess } from 'node:child_process';
import path from 'node:path';
import { EngineFailure, timeLimitFailure } from '../failure';
import type { JobReply, JobRequest } from './jobs';

const EXTENSION = path.extname(__filename);
const ENTRY = path.join(__dirname, `child${EXTENSION}`);

// The process parses hostile files, so it gets none of the server's settings.
const HARMLESS_VARIABLES = ['PATH', 'TMPDIR', 'TEMP', 'TMP', 'SystemRoot'];

export class ProcessCrash extends EngineFailure {}

/** One child process, which runs one job at a time. */
export class ScanProcess {
  private readonly child: ChildProcess;
  private readonly ended: Promise<string>;
  private pending?: { resolve(reply: JobReply): void; reject(failure: EngineFailure): void };
  isAlive = true;

  constructor() {
    this.child = fork(ENTRY, {
      execArgv: EXTENSION === '.ts' ? ['--require', require.resolve('tsx/cjs')] : [],
      env: Object.fromEntries(HARMLESS_VARIABLES.map((name) => [name, process.env[name]])),
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.child.on('message', (reply: JobReply) => this.pending?.resolve(reply));
    this.ended = new Promise<string>((resolve) => {
      this.child.on('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
      this.child.on('error', (error) => resolve(error.message));
    });
    void this.ended.then((cause) => {
      this.isAlive = false;
      this.pending?.reject(new ProcessCrash(`The scan process ended in the middle of the file (${cause}).`));
    });
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  async run(request: JobRequest, timeLimitMs: number): Promise<JobReply> {
    const timer = setTimeout(() => {
      this.pending?.reject(timeLimitFailure(timeLimitMs));
      void this.end();
    }, timeLimitMs);
    try {
      return await new Promise<JobReply>((resolve, reject) => {
        this.pending = { resolve, reject };
        this.child.send(request);
      });
    } finally {
      clearTimeout(timer);
      this.pending = undefined;
    }
  }

  async end(): Promise<void> {
    this.isAlive = false;
    this.child.kill('SIGKILL');
    await this.ended;
  }
}
