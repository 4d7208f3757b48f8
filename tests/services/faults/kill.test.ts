import { readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { Product } from '../../support/product';
import { digest } from '../../support/scanning';
import { until } from '../../support/until';

const KILLS = 20;
const UPLOADERS = 4;

let product: Product;
beforeAll(async () => void (product = await Product.start({ ASSAY_RATE_LIMIT: '0' })));
afterAll(() => product.stop());

test(`${KILLS} kills under concurrent uploads lose no acknowledged upload`, async () => {
  const client = await product.client();
  const acknowledged: { job: string; content: string }[] = [];
  let [sent, cutOff] = [0, 0];

  /** Until the connection breaks. */
  async function keepUploading() {
    for (;;) {
      const content = `Upload number ${++sent}.\n`.repeat(1 + (sent % 7) * 500);
      const answer = await client.upload(content).catch(() => void cutOff++);
      if (!answer) return;
      expect(answer.status).toBe(200);
      acknowledged.push({ job: answer.body.job_uuid, content });
    }
  }

  for (const pause of fc.sample(fc.noBias(fc.nat(300)), { seed: 9, numRuns: KILLS })) {
    const before = acknowledged.length;
    const uploaders = Promise.all(Array.from({ length: UPLOADERS }, keepUploading));
    await Promise.race([uploaders, until(() => acknowledged.length > before)]);
    await sleep(pause);
    await product.kill('SIGKILL');
    await uploaders;
    await product.start();
  }
  expect(cutOff).toBe(KILLS * UPLOADERS);
  expect(acknowledged.length).toBeGreaterThanOrEqual(KILLS);

  for (const { job, content } of acknowledged) {
    expect(await client.settled('uploads', job)).toMatchObject({
      processing_status: 'completed',
      file: { malware_status: 'clean' },
    });
    expect((await client.ok('GET', `/files/${digest('sha256', content)}/download`)) === content).toBe(true);
  }
  await until(() => readdirSync(path.join(product.env.ASSAY_DATA_DIR, 'tmp')).length === 0);
  expect(product.output.stderr).not.toContain('"level":"error"');
}, 400_000);
