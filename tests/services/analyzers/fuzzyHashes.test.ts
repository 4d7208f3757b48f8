import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ssdeep } from '../../../src/server/scanning/analyzers/identity/ssdeep';
import { ssdeepScore } from '../../../src/server/scanning/analyzers/identity/ssdeepScore';
import { tlsh } from '../../../src/server/scanning/analyzers/identity/tlsh';
import { parseTlsh, tlshDistance } from '../../../src/server/scanning/analyzers/identity/tlshDistance';
import { Source } from '../../../src/server/scanning/analyzers/source';
import { noise } from '../../support/samples/bytes';

const folder = mkdtempSync(join(tmpdir(), 'assay-fuzzy-'));
afterAll(() => rmSync(folder, { recursive: true }));

let saved = 0;
function save(bytes) {
  const path = join(folder, `${saved++}`);
  writeFileSync(path, bytes);
  return path;
}
const run = (...[program, ...args]) => execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe' });
const around = (size) => [size - 1, size, size + 1];

const program = readFileSync('/bin/ls');
const blockSizeEdges = [0, 1, 2, 3, 6, 9].flatMap((level) => around(192 * 2 ** level));
const sizes = [0, 1, 6, 7, 8, 256, ...blockSizeEdges, ...[656, 3199, 2 ** 20, 2 ** 21 + 4].flatMap(around)];
const files = [
  ...sizes.map((size) => noise(size, size)),
  // A file that ends in zeros ends on a zero rolling hash, which changes the last character.
  ...[10, 150, 185, 370, 760, 3000, 6100, 98_000].map((size) =>
    Buffer.concat([noise(size, 1), Buffer.alloc(7)]),
  ),
  Buffer.concat([noise(900), Buffer.alloc(500_000)]),
  Buffer.alloc(5000),
  Buffer.alloc(5000, 0xff),
  ...['ab', 'A line of text that repeats.\n'].map((text) => Buffer.alloc(70_000, text)),
  program,
].map(save);

const relatives = [300, 2000, 40_000].flatMap((size) => {
  const base = program.subarray(30_000, 30_000 + size);
  const grown = [0, 0.02, 0.3, 1.2].map((share) => Buffer.concat([base, noise(Math.floor(size * share))]));
  return [...grown, Buffer.from(base).fill(7, size / 2, size / 2 + size / 10)].map(save);
});
const pairs = relatives.flatMap((a, index) => relatives.slice(index).map((b) => [a, b]));

test('ssdeep digests equal the reference tool’s', async () => {
  const expected = run('ssdeep', '-s', ...files).match(/^\d+:[^,]*/gm);
  expect(await Promise.all(files.map((path) => Source.withFile(path, ssdeep)))).toEqual(expected);
});

test('ssdeep scores equal the reference tool’s', () => {
  const expected = pairs.map((pair) => Number(/\((\d+)\)/.exec(run('ssdeep', '-sad', ...pair))[1]));
  const actual = pairs.map((pair) =>
    ssdeepScore(...pair.map((path) => ssdeep(Source.of(readFileSync(path))))),
  );
  expect(actual).toEqual(expected);
  expect(new Set(actual).size).toBeGreaterThan(10);
});

test('TLSH digests equal the reference tool’s', async () => {
  // Debian's release is older than the `T1` prefix, and than the minimum of 50 bytes.
  for (const path of files.filter((path) => readFileSync(path).length >= 256)) {
    const hex = /^[\dA-F]{70}/.exec(run('sh', '-c', 'tlsh -f "$0" || true', path));
    expect([path, await Source.withFile(path, tlsh)]).toEqual([path, hex && `T1${hex[0]}`]);
  }
});

test('TLSH distances equal the reference tool’s', () => {
  const expected = pairs.map(([a, b]) => parseInt(run('tlsh', '-c', a, '-f', b)));
  const digest = (path) => parseTlsh(tlsh(Source.of(readFileSync(path))));
  expect(pairs.map(([a, b]) => tlshDistance(digest(a), digest(b)))).toEqual(expected);
});
