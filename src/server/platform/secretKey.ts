import { writeFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import type { BlobStore } from './blobs/store';
import type { TemporaryFiles } from './blobs/temporaryFiles';

const NAME = 'secret.key';

/** The installation's key. It lies with the files, which all processes reach, and apart from the records that it seals. */
export class SecretKeyFile {
  constructor(
    private readonly home: BlobStore,
    private readonly temporaryFiles: TemporaryFiles,
  ) {}

  async read(): Promise<string | undefined> {
    return (await this.home.has(NAME)) ? (await text(await this.home.read(NAME))).trim() : undefined;
  }

  write(key: string): Promise<void> {
    return this.temporaryFiles.with(async (file) => {
      await writeFile(file, key, { mode: 0o600 });
      await this.home.put(NAME, file);
    });
  }

  remove(): Promise<void> {
    return this.home.remove(NAME);
  }
}
