/** @jest-environment node */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import webpack from 'webpack';
import firstScreenBudget from '../../scripts/firstScreenBudget';
import { noise } from '../support/samples/bytes';

const folder = mkdtempSync(path.join(tmpdir(), 'assay-budget-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function errorsOf(chunkGroups: string[]) {
  writeFileSync(path.join(folder, 'main.js'), 'import(/* webpackChunkName: "heavy" */ "./heavy.js");');
  writeFileSync(path.join(folder, 'heavy.js'), `export default '${noise(20_000).toString('base64')}';`);
  const stats = await promisify(webpack)({
    mode: 'none',
    entry: path.join(folder, 'main.js'),
    output: { path: path.join(folder, 'out') },
    plugins: [firstScreenBudget({ chunkGroups, maxBytes: 10_000 })],
  });
  return stats.compilation.errors.map(({ message }) => message);
}

test('only the named chunks count, and past the budget the build fails', async () => {
  expect(await errorsOf(['main'])).toEqual([]);
  expect(await errorsOf(['main', 'heavy'])).toEqual([
    expect.stringMatching(/loads 2\d\.\d kB .* may load 10\.0 kB/),
  ]);
});

test('a renamed chunk fails the build, instead of dropping out of the sum', async () => {
  expect(await errorsOf(['main', 'search'])).toEqual([expect.stringContaining('no chunk is named "search"')]);
});
