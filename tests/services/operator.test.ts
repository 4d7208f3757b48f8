import { chmodSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { testEnvironment } from '../support/environment';
import { Product } from '../support/product';

let product: Product, dataDir: string;
beforeAll(async () => {
  product = new Product(await testEnvironment());
  dataDir = product.env.ASSAY_DATA_DIR;
  chmodSync(dataDir, 0o755);
  await product.start();
});
afterAll(() => product.stop());

test('other users can read nothing in a data folder that they may open', () => {
  const names = readdirSync(dataDir);
  expect(names).toEqual(expect.arrayContaining(['assay.db', 'secret.key']));
  expect(names.filter((name) => statSync(path.join(dataDir, name)).mode & 0o077)).toEqual([]);
});

test('printing a key and changing the engines from the command line are recorded', async () => {
  const list = path.join(dataDir, 'list.txt');
  writeFileSync(list, 'a'.repeat(40));
  await product.command('hashes', 'add', 'ours', list, '--good');
  await product.command('rules', 'disable', 'EICAR_Test_File');
  const { results } = await (await product.client()).ok('GET', '/dashboard/admin/audit/?actor=command');
  expect(results).toMatchObject([
    { action: 'key_printed', subject: 'admin@localhost' },
    { action: 'engine_changed', subject: 'EICAR_Test_File', detail: 'rules disable' },
    { action: 'engine_changed', subject: 'ours', detail: 'hashes add: 1 hash, good' },
  ]);
});
