import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { NetConnectOpts } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findProgram, listensAt, startDaemon } from './daemon';
import { freePort } from './freePort';
import { digest } from './scanning';

export const CLAMAV_TEST_FILES = '/usr/share/clamav-testfiles';
export const clamavTestFile = (name: string) => readFileSync(path.join(CLAMAV_TEST_FILES, name));

/** The one file that our clamd has a signature for. */
export const CLAM_THREAT = 'ClamAV-Test-File';

/** A shipped configuration with some options replaced, or with null left out. */
function configure(shipped: string, changes: Record<string, string | null>) {
  const lines = readFileSync(path.join(__dirname, '../../deploy', shipped), 'utf8').split('\n');
  const isKept = (line: string) => changes[line.split(' ')[0]] !== null;
  const changed = (line: string, option = line.split(' ')[0]) =>
    changes[option] ? `${option} ${changes[option]}` : line;
  return lines
    .filter(isKept)
    .map((line) => changed(line))
    .join('\n');
}

async function startScanner(folder: string, name: string, args: string[], address: NetConnectOpts) {
  const program = findProgram(name, ['/usr/sbin'], '.ci/install names its Debian package.');
  const daemon = await startDaemon([program, ...args], { detached: true, env: {} }, listensAt(address));
  return { ...daemon, remove: () => daemon.kill().then(() => rmSync(folder, { recursive: true })) };
}

/** Debian's clamd with the shipped configuration, on a socket of its own. */
export async function startClamd(changes: Record<string, string | null> = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'assay-clamd-'));
  const [socket, database, config] = ['clamd.ctl', 'database', 'clamd.conf'].map((name) =>
    path.join(folder, name),
  );
  const clam = clamavTestFile('clam.exe');
  mkdirSync(database);
  writeFileSync(path.join(database, 'test.hdb'), `${digest('md5', clam)}:${clam.length}:${CLAM_THREAT}\n`);
  const own = { LocalSocket: socket, DatabaseDirectory: database, User: null, LogFile: null };
  writeFileSync(
    config,
    `${configure('clamav/clamd.conf', { ...own, ...changes })}TemporaryDirectory ${folder}\n`,
  );
  return {
    socket,
    ...(await startScanner(folder, 'clamd', ['--foreground', '-c', config], { path: socket })),
  };
}

/** Debian's c-icap with the shipped configuration, in front of a clamd. */
export async function startIcap(clamdSocket: string) {
  const folder = mkdtempSync(path.join(tmpdir(), 'assay-icap-'));
  const port = await freePort();
  const config = path.join(folder, 'c-icap.conf');
  const files = ['PidFile', 'CommandsSocket', 'ServerLog', 'AccessLog'].map((name) => [
    name,
    path.join(folder, name),
  ]);
  const own = {
    Port: `127.0.0.1:${port}`,
    User: null,
    Group: null,
    TmpDir: folder,
    'clamd_mod.ClamdSocket': clamdSocket,
  };
  writeFileSync(config, configure('c-icap/c-icap.conf', { ...own, ...Object.fromEntries(files) }));
  const daemon = await startScanner(folder, 'c-icap', ['-N', '-D', '-f', config], {
    host: '127.0.0.1',
    port,
  });
  return { url: `icap://127.0.0.1:${port}/avscan`, ...daemon };
}
