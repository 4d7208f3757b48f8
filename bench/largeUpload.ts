import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { upload } from './support/http';
import { newLargeFile } from './support/inputs';
import { compare, millisecondsOf, rowBeside, rowOf, type Benchmark } from './support/measure';
import { mebibytesIn } from './support/memory';
import { startServer } from './support/server';

const MEBIBYTES = 1024;

function hashInOnePass(chunks: Buffer[]): string {
  const hashes = ['md5', 'sha1', 'sha256'].map((algorithm) => createHash(algorithm));
  for (const chunk of chunks) for (const hash of hashes) hash.update(chunk);
  return hashes.map((hash) => hash.digest('hex'))[1];
}

const speedOf = async (work: () => unknown): Promise<number> =>
  (MEBIBYTES * 2 ** 20) / 1000 / (await millisecondsOf(work));

/** Without workers, so that the scan of one run does not slow the next. */
export const largeUpload: Benchmark = async function* () {
  const server = await startServer(['serve', '--no-workers']);
  try {
    const client = await server.client();
    const before = mebibytesIn(`/proc/${server.pid}/status`, 'VmRSS');
    let [file, sha1] = [newLargeFile(MEBIBYTES), ''];
    const speeds = await compare(
      3,
      () => speedOf(async () => (sha1 = (await upload(client, file)).file.hash)),
      async () => {
        const speed = await speedOf(() => assert.equal(hashInOnePass(file), sha1));
        file = newLargeFile(MEBIBYTES);
        return speed;
      },
    );
    yield rowOf('A 1 GiB upload, until acknowledged', 'MB/s', speeds, { atLeast: 0.7 });
    const growth = mebibytesIn(`/proc/${server.pid}/status`, 'VmHWM') - before;
    yield rowBeside("The server's growth meanwhile, beside the file", 'MiB', growth, MEBIBYTES, 100);
  } finally {
    await server.stop();
  }
};
