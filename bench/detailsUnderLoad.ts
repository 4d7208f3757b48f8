import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../tests/support/until';
import { call, upload } from './support/http';
import { newFiles, newLargeFile } from './support/inputs';
import { compare, inLanes, millisecondsOf, percentile, rowOf, type Benchmark } from './support/measure';
import { startServer } from './support/server';

const STORED_FILES = 1500;
const REQUESTS = 300;
// People do not ask back to back.
const PAUSE_MS = 5;
const RULES =
  'rule slow { strings: $a = /[A-Za-z]{4,}Error[a-z]*/ condition: for all i in (0..filesize - 1): (uint8(i) < 256) and #a > 500 }';

export const detailsUnderLoad: Benchmark = async function* () {
  const server = await startServer();
  try {
    const client = await server.client();
    // A retro hunt takes the newest files first, so this one comes last.
    const large = await upload(client, newLargeFile(200));
    await client.settled('uploads', large.job_uuid);
    const stored = await inLanes(4, newFiles(STORED_FILES, 100_000), (file) => upload(client, [file]));
    await client.settled('uploads', stored[STORED_FILES - 1].job_uuid);
    const { id } = await client.ok('POST', '/dashboard/hunts/', {
      name: 'Load',
      rules: RULES,
      is_live: false,
    });
    const retro = `/dashboard/hunts/${id}/retro/`;

    async function latency(): Promise<number> {
      const times: number[] = [];
      for (const { file } of stored.slice(0, REQUESTS)) {
        await sleep(PAUSE_MS);
        const ask = async (): Promise<void> =>
          assert.equal(
            (await call<{ sha1: string }>(client, `/dashboard/files/details/${file.hash}/`)).sha1,
            file.hash,
          );
        times.push(await millisecondsOf(ask));
      }
      return percentile(times, 0.95);
    }

    async function underLoad(): Promise<number> {
      await client.ok('POST', retro);
      await until(async () => (await client.ok('GET', retro)).files_scanned > 0);
      const { job_uuid } = await client.ok('POST', '/dashboard/rescans/', { hash: large.file.hash });
      const p95 = await latency();
      for (const job of [retro, `/dashboard/rescans/${job_uuid}/`]) {
        assert.equal(
          (await client.ok('GET', job)).processing_status,
          'scanning',
          `${job} ended before the requests did`,
        );
      }
      await client.ok('DELETE', retro);
      await client.settled('rescans', job_uuid);
      return p95;
    }

    yield rowOf(
      'Details while a large file scans and a retro hunt runs, p95',
      'ms',
      await compare(3, underLoad, latency),
      { atMost: 3 },
    );
  } finally {
    await server.stop();
  }
};
