// Runs in a Web Worker. The browser's own digest needs HTTPS, and the whole file in memory.
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { HashReport } from './hashFile';

const report = (message: HashReport): void => postMessage(message);

async function hash(file: File): Promise<string> {
  const digest = sha256.create();
  const reader = file.stream().getReader();
  let [done, reported] = [0, 0];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    digest.update(chunk.value);
    done += chunk.value.length;
    const percent = Math.floor((done / file.size) * 100);
    if (percent > reported) report({ percent: (reported = percent) });
  }
  return bytesToHex(digest.digest());
}

onmessage = ({ data: file }: MessageEvent<File>) =>
  hash(file).then(
    (value) => report({ sha256: value }),
    () => report({ error: 'The browser could not read the file.' }),
  );
