import { createWriteStream } from 'node:fs';
import { Readable, Writable } from 'node:stream';

export interface ZipMember {
  name: string;
  size: number;
  open: () => Promise<Readable>;
}

export interface ZipOptions {
  password?: string;
  aes: boolean;
  signal: AbortSignal;
}

/** Streams the members into a zip file, one at a time. They are stored as they are: most samples are packed already. */
export async function writeZip(
  path: string,
  members: ZipMember[],
  { password, aes, signal }: ZipOptions,
): Promise<void> {
  // Loaded on demand, to keep an idle server small.
  const { ZipWriter } = await import('@zip.js/zip.js');
  const file = createWriteStream(path, { flags: 'wx', mode: 0o600 });
  try {
    const zip = new ZipWriter(Writable.toWeb(file), {
      password,
      zipCrypto: !aes,
      level: 0,
      useWebWorkers: false,
      signal,
    });
    for (const { name, size, open } of members) {
      // With the size known, zip.js uses Zip64 only where it must.
      const source = { readable: Readable.toWeb(await open()), size };
      await zip.add(name, source);
    }
    await zip.close();
  } finally {
    file.destroy();
  }
}
