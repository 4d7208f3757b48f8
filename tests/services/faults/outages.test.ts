import { readdirSync, statSync } from 'node:fs';
import { request } from 'node:http';
import path from 'node:path';
import { MIB } from '../../../src/contract/limits';
import { Product } from '../../support/product';
import { uniqueText } from '../../support/samples/unique';
import { openLink } from '../../support/sessions';
import { linkIn, useMailbox } from '../../support/smtp';
import { until } from '../../support/until';

const mailbox = useMailbox();
let product: Product, admin;
beforeAll(async () => {
  product = await Product.start({ ASSAY_SMTP_URL: mailbox().url });
  admin = await product.client();
});
afterAll(() => product.stop());

const inData = (name: string) => path.join(product.env.ASSAY_DATA_DIR, name);

test('a connection that drops in the middle of an upload leaves no file and no record', async () => {
  const upload = request(`${product.url}/api/v3/dashboard/uploads/file/`, {
    method: 'POST',
    headers: {
      authorization: `Token ${admin.token}`,
      'content-type': 'multipart/form-data; boundary=b',
      'content-length': 10 * MIB,
    },
  }).on('error', () => {});
  upload.write('--b\r\nContent-Disposition: form-data; name="file_obj"; filename="half.bin"\r\n\r\n');
  upload.write(Buffer.alloc(2 * MIB));
  await until(() => readdirSync(inData('tmp')).some((name) => statSync(inData(`tmp/${name}`)).size > MIB));
  upload.destroy();

  await until(() => readdirSync(inData('tmp')).length === 0);
  expect(readdirSync(inData('blobs'))).toEqual([]);
  expect((await admin.ok('GET', '/dashboard/uploads/')).count).toBe(0);
  expect(product.output.stderr).not.toContain('"level":"error"');
});

test('mail waits out an SMTP outage and a restart, and then comes once', async () => {
  const queue = async () => (await admin.ok('GET', '/dashboard/admin/queue/')).results;
  await mailbox().stop();
  await admin.scan(uniqueText(), { name: 'waiting.txt', notification_email: 'ana@example.org' });
  await admin.ok('POST', '/dashboard/auth/email/', { email: admin.email });
  await until(async () => (await queue()).filter(({ retrying }) => retrying > 0).length === 2);
  await product.restart();
  await mailbox().start();

  await until(async () => (await queue()).length === 0);
  expect(mailbox().to('ana@example.org')).toMatchObject([
    { subject: expect.stringContaining('waiting.txt') },
  ]);
  const [signInMail, ...others] = mailbox().to(admin.email);
  expect(others).toEqual([]);
  expect((await (await openLink(product, linkIn(signInMail))).get('/dashboard/settings/')).status).toBe(200);
});
