import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { upload } from './support/http';
import { newLargeFile } from './support/inputs';
import { rowBeside, type Benchmark } from './support/measure';
import { proportionalMemory } from './support/memory';
import { startServer } from './support/server';

// Version 2.19 with its default workers, PostgreSQL and Redis, in a separate run.
const MWDB_IDLE_MIB = 359;

export const idleMemory: Benchmark = async function* () {
  const server = await startServer();
  try {
    const client = await server.client();
    await client.scan('A small file, so that a scan process is running.');
    await sleep(5000);
    yield rowBeside(
      'Idle memory of all processes',
      'MiB',
      proportionalMemory(server.pid),
      MWDB_IDLE_MIB,
      180,
    );

    const { file } = await client.settled('uploads', (await upload(client, newLargeFile(1024))).job_uuid);
    assert.equal(file.avscan_score, '0/1');
    await sleep(60_000);
    yield rowBeside(
      'The same, a minute after a 1 GiB scan',
      'MiB',
      proportionalMemory(server.pid),
      MWDB_IDLE_MIB,
      180,
    );
  } finally {
    await server.stop();
  }
};
