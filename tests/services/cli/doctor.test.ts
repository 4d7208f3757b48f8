import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { freePort } from '../../support/freePort';
import { Product, runAssay } from '../../support/product';
import { useMailbox } from '../../support/smtp';

const mailbox = useMailbox();
let product: Product;
beforeAll(
  async () =>
    void (product = await Product.start({ ASSAY_SMTP_URL: mailbox().url, ASSAY_MAX_UPLOAD_BYTES: '1000' })),
);
afterAll(() => product.stop());

test('a sound installation passes every check', async () => {
  const lines = (await product.command('doctor')).split('\n');
  expect(lines.filter((line) => !line.startsWith('ok '))).toEqual([]);
  for (const subject of ['Database', 'Storage', 'Mail', 'Engine Starter pack']) {
    expect(lines).toContainEqual(expect.stringContaining(`${subject}: `));
  }
});

test('each broken part is named with its remedy, and the others still pass', async () => {
  await mailbox().stop();
  const probes = path.join(product.env.ASSAY_DATA_DIR, 'blobs/probes');
  rmSync(probes, { recursive: true, force: true });
  writeFileSync(probes, 'a file where a folder must go');
  const { code, stdout, stderr } = await runAssay(['doctor'], {
    ...product.env,
    ASSAY_CLAMD: `127.0.0.1:${await freePort()}`,
  });

  expect([code, stderr]).toEqual([1, 'assay: 3 checks failed.\n']);
  expect(stdout).toMatch(/^FAIL {2}Storage: .+permissions/m);
  expect(stdout).toMatch(/^FAIL {2}Mail: .+ASSAY_SMTP_URL/m);
  expect(stdout).toMatch(/^FAIL {2}Engine ClamAV: /m);
  expect(stdout).toMatch(/^ok {4}Engine Starter pack/m);
  await mailbox().start();
});
