import { constants, existsSync } from 'node:fs';
import { access, mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { codeOf, messageOf, Refusal } from './errors';
import { COMMAND } from './installation';
import { newToken } from './secrets';

export interface DataFolder {
  database: string;
  blobs: string;
  /** Files on their way in or out. What stays here is swept. */
  temporary: string;
  /** What can be made again, such as compiled rules. */
  cache: string;
  secretKey: string;
}

/** Checks the data folder, and with `create` makes one where there is none. */
export async function openDataFolder(root: string, { create }: { create: boolean }): Promise<DataFolder> {
  const folder: DataFolder = {
    database: path.join(root, 'assay.db'),
    blobs: path.join(root, 'blobs'),
    temporary: path.join(root, 'tmp'),
    cache: path.join(root, 'cache'),
    secretKey: path.join(root, 'secret.key'),
  };
  if (!create && !existsSync(folder.database)) {
    throw new Refusal(
      `No Assay data in ${root}. Set ASSAY_DATA_DIR, or run "${COMMAND} serve" once to make it.`,
    );
  }
  try {
    for (const directory of [root, folder.blobs, folder.temporary, folder.cache]) {
      await mkdir(directory, { recursive: true, mode: 0o700 });
      await access(directory, constants.W_OK);
    }
  } catch (error) {
    throw new Refusal(
      `Cannot write to the data folder ${root} (${codeOf(error) ?? messageOf(error)}). Check ASSAY_DATA_DIR.`,
    );
  }
  return folder;
}

export async function readSecretKey({ secretKey }: DataFolder): Promise<string> {
  if (!existsSync(secretKey)) {
    await writeFile(`${secretKey}.new`, newToken(), { mode: 0o600, flush: true });
    await rename(`${secretKey}.new`, secretKey);
  }
  return (await readFile(secretKey, 'utf8')).trim();
}
