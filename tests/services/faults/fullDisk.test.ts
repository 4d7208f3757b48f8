import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { MIB } from '../../../src/contract/limits';
import { testEnvironment } from '../../support/environment';
import { Product } from '../../support/product';
import { uniqueText } from '../../support/samples/unique';
import { digest } from '../../support/scanning';
import { openLink } from '../../support/sessions';

const DISK_MIB = 16;
// The server gets a small disk in a mount namespace of its own, which ends with it.
const MOUNT = `mount -t tmpfs -o size=${DISK_MIB}m tmpfs "$ASSAY_DATA_DIR" && exec "$@"`;
const ON_SMALL_DISK = ['unshare', '--map-root-user', '--mount', 'sh', '-c', MOUNT, 'sh'];

let product: Product, admin;
beforeAll(async () => {
  product = new Product(await testEnvironment(), { launcher: ON_SMALL_DISK });
  await product.start();
  admin = await openLink(product, await product.printedLink());
});
afterAll(() => product.stop());

const onDisk = (name: string) => path.join(`/proc/${product.pid}/root`, product.env.ASSAY_DATA_DIR, name);
const storedFiles = () =>
  ['tmp', 'blobs'].flatMap((folder) => readdirSync(onDisk(folder), { recursive: true }));

async function expectRefused(content: Buffer) {
  expect(await admin.upload(content)).toMatchObject({
    status: 507,
    body: { detail: expect.stringContaining('disk is full') },
  });
  expect((await admin.get(`/files/details/${digest('sha1', content)}/`)).status).toBe(404);
}

test('an upload that does not fit gets a clear error, and leaves no part of itself', async () => {
  await expectRefused(randomBytes(2 * DISK_MIB * MIB));
  expect(storedFiles()).toEqual([]);
});

test('with no room at all, files can be read and uploads are refused, until there is room again', async () => {
  const { sha1 } = await admin.scan(uniqueText());
  expect(() => writeFileSync(onDisk('filler'), Buffer.alloc(DISK_MIB * MIB))).toThrow('ENOSPC');

  const content = uniqueText();
  await expectRefused(content);
  // The empty file needs no room for its bytes, so here it is the database that has none.
  await expectRefused(Buffer.alloc(0));
  expect((await admin.ok('GET', `/dashboard/files/details/${sha1}/`)).malware_status).toBe('clean');

  rmSync(onDisk('filler'));
  expect((await admin.scan(content)).malware_status).toBe('clean');
});
