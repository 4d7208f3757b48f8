import { createHash, randomUUID } from 'node:crypto';
import { eicar as eicarBytes } from '../../support/samples/eicar';

export function sampleOf(name: string, content: Buffer | string) {
  const buffer = Buffer.from(content);
  const [md5, sha1, sha256] = ['md5', 'sha1', 'sha256'].map((kind) =>
    createHash(kind).update(buffer).digest('hex'),
  );
  return { name, buffer, md5, sha1, sha256 };
}

export type Sample = ReturnType<typeof sampleOf>;

// Each call makes a file that the server has not seen. The verdicts are pack.yar's.
const withWords = (words: string) => (name: string) => sampleOf(name, `${words} ${randomUUID()}\n`);
export const clean = withWords('nothing to see');
export const suspicious = withWords('canary-script');
export const malicious = withWords('canary-dropper');

export const eicar = () => sampleOf('eicar.com', eicarBytes());
