import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { decideVerdict } from '../../../../src/server/scanning';
import { HANGING_RULE, useScanner } from '../../../support/scanning';
import { until } from '../../../support/until';

const IS_LINUX = process.platform === 'linux';
const FINDS_NOTHING = 'rule empty { condition: filesize == 0 }';

function isRunning(pid) {
  try {
    // In a container nobody may collect an orphan, which then stays as a zombie.
    return process.kill(pid, 0) && !(IS_LINUX && readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z'));
  } catch {
    return false;
  }
}

/** The engine, which first has `interfere` called once its job is with a process. */
const interfered = (engine, interfere) => ({
  ...engine,
  scan: async (...args) => (await Promise.all([engine.scan(...args), interfere()]))[0],
});

describe('a scan process that is killed', () => {
  const { scanner, sample, pack } = useScanner({ processes: 1 });

  async function kill(times) {
    let last;
    for (let count = 0; count < times; count++) {
      await until(() => scanner.processIds().some((pid) => pid !== last));
      [last] = scanner.processIds();
      process.kill(last, 'SIGKILL');
    }
  }

  it('is replaced, and the file gets a second try', async () => {
    const { engine } = await pack('rule found { condition: filesize > 0 }');
    const report = await scanner.scan(sample('text'), [interfered(engine, () => kill(1))]);
    expect(decideVerdict(report).status).toBe('malicious');
  });

  it('twice gives a stated failure, and the next file is scanned', async () => {
    const { engine } = await pack(HANGING_RULE);
    const report = await scanner.scan(sample('Hang'), [interfered(engine, () => kill(2))]);
    expect(decideVerdict(report)).toMatchObject({
      status: 'none',
      gaps: [{ engine: 'pack', reason: expect.stringContaining('SIGKILL'), remedy: 'Rescan the file.' }],
    });
    expect(decideVerdict(await scanner.scan(sample('fine'), [engine])).status).toBe('clean');
  });
});

describe('an engine that hangs', () => {
  const { scanner, sample, pack } = useScanner({ processes: 2, timeLimitMs: 10_000 });

  it("costs only that engine's result", async () => {
    const packs = [await pack(HANGING_RULE, { name: 'slow' }), await pack(FINDS_NOTHING)];
    const engines = packs.map(({ engine }) => engine);
    expect(decideVerdict(await scanner.scan(sample('Hang'), engines))).toMatchObject({
      status: 'none',
      enginesFinished: 1,
      gaps: [{ engine: 'slow', reason: 'It did not finish within the limit of 10 s.' }],
    });
  });
});

describe('scan processes', () => {
  const resting = useScanner({ processes: 1, idleMs: 300 });
  const bloated = useScanner({ maxSurplusBytes: 1 });

  it('start on demand and end when idle', async () => {
    expect(resting.scanner.processIds()).toEqual([]);
    await resting.scanner.runJob('readFacts', resting.sample('text'));
    const [pid] = resting.scanner.processIds();
    expect(pid).toBeGreaterThan(0);
    await until(() => !isRunning(pid));
  });

  it('end when they hold too much memory, after giving their answer', async () => {
    const facts = await bloated.scanner.runJob('readFacts', bloated.sample('some text\n'));
    expect(facts.mimeType).toBe('text/plain');
    expect(bloated.scanner.processIds()).toEqual([]);
  });

  it("get none of the server's settings, and die with it in the middle of a scan", async () => {
    const { ref } = await resting.pack(HANGING_RULE);
    const script = `
      const scanner = require('./src/server/scanning').createScanner();
      const scan = (file) => scanner.runJob('scanWithPack', ${JSON.stringify(ref)}, file, {});
      scan(process.argv[1]).then(() => {
        scan(process.argv[2]);
        setImmediate(() => console.log(String(scanner.processIds()[0])));
      });`;
    const files = [resting.sample('fine').path, resting.sample('Hang').path];
    const server = spawn(process.execPath, ['--require', 'tsx/cjs', '-e', script, ...files], {
      env: { ...process.env, ASSAY_SMTP_URL: 'smtp://user:secret@mail.example.org' },
    });
    const pid = Number(await once(server.stdout, 'data'));
    const environment = IS_LINUX && readFileSync(`/proc/${pid}/environ`, 'utf8');
    server.kill('SIGKILL');
    await until(() => !isRunning(pid));
    if (environment) expect(environment.match(/\b(PATH|ASSAY_\w+)=/g)).toEqual(['PATH=']);
  });
});
