import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { MIB } from '../../../src/contract/limits';
import { MissingBlob } from '../../../src/server/platform/blobs/store';
import { collect, putBlob, useStores } from '../../support/stores/platform';

const stores = useStores();

test('bytes come back as they went in, from none to more than fit one part of an upload', async () => {
  const platform = await stores.open();
  for (const size of [0, 1, 11 * MIB]) {
    const [key, bytes] = [`samples/ab/${size}`, randomBytes(size)];
    await putBlob(platform, key, bytes);
    expect(await platform.blobs.has(key)).toBe(true);
    expect((await buffer(await platform.blobs.read(key))).equals(bytes)).toBe(true);
    expect(await platform.blobs.withLocalFile(key, async (file) => readFileSync(file).equals(bytes))).toBe(
      true,
    );
  }
});

test('it takes the temporary file over, and leaves no copy after lending one', async () => {
  const { blobs, temporaryFiles, settings } = await stores.open();
  await temporaryFiles.with(async (file) => {
    writeFileSync(file, 'x');
    await blobs.put('archives/a', file);
    expect(existsSync(file)).toBe(false);
  });
  await expect(blobs.withLocalFile('archives/a', () => Promise.reject(new Error('mine')))).rejects.toThrow(
    'mine',
  );
  expect(readdirSync(path.join(settings.dataDir, 'tmp'))).toEqual([]);
});

test('a key can be put by many at once, replaced, and removed twice', async () => {
  const platform = await stores.open();
  const { blobs } = platform;
  await Promise.all([1, 2, 3, 4].map(() => putBlob(platform, 'archives/a', 'first')));
  await putBlob(platform, 'archives/a', 'second');
  expect(await text(await blobs.read('archives/a'))).toBe('second');

  await blobs.remove('archives/a');
  await blobs.remove('archives/a');
  expect(await blobs.has('archives/a')).toBe(false);
  await expect(blobs.read('archives/a')).rejects.toThrow(MissingBlob);
  await expect(blobs.withLocalFile('archives/a', async () => {})).rejects.toThrow(MissingBlob);
});

test("a list has all that is under its folder, with when it was stored, and nothing of another store's", async () => {
  const [platform, other] = [await stores.open(), await stores.open()];
  const start = Date.now() - 2000;
  for (const key of ['samples/ab/1', 'samples/abc/2', 'archives/3']) await putBlob(platform, key, key);
  await putBlob(other, 'samples/ab/4', '');

  const keysIn = async (folder) => (await collect(platform.blobs.list(folder))).map(({ key }) => key).sort();
  expect(await keysIn('samples')).toEqual(['samples/ab/1', 'samples/abc/2']);
  expect(await keysIn('samples/ab')).toEqual(['samples/ab/1']);
  expect(await keysIn('nothing')).toEqual([]);
  const [{ storedAt }] = await collect(platform.blobs.list('archives'));
  expect(Date.parse(storedAt)).toBeGreaterThan(start);
  expect(Date.parse(storedAt)).toBeLessThanOrEqual(Date.now());
});
