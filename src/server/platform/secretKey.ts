import { writeFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import type { BlobStore } from './blobs/store';
import type { TemporaryFiles } from './blobs/temporaryFiles';
import type { Database } from './database/database';
import { newToken } from './secrets';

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

  /** Of processes that start together, only one makes it. */
  async readOrMake(database: Database): Promise<string> {
    const make = async (): Promise<string> => {
      const key = newToken();
      await this.write(key);
      return key;
    };
    return (await this.read()) || database.transaction(async () => (await this.read()) || make());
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
