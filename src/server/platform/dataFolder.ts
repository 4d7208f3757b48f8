import { constants } from 'node:fs';
import { access, mkdir } from 'node:fs/promises';
import path from 'node:path';
import { codeOf, messageOf, Refusal } from './errors';

export interface DataFolder {
  root: string;
  database: string;
  blobs: string;
  /** Files on their way in or out. What stays here is swept. */
  temporary: string;
  /** What can be made again, such as compiled rules. */
  cache: string;
}

export const dataFolderAt = (root: string): DataFolder => ({
  root,
  database: path.join(root, 'assay.db'),
  blobs: path.join(root, 'blobs'),
  temporary: path.join(root, 'tmp'),
  cache: path.join(root, 'cache'),
});

/** Makes what is missing of the data folder, and checks that it can be written to. */
export async function makeDataFolder({ root, blobs, temporary, cache }: DataFolder): Promise<void> {
  try {
    for (const directory of [root, blobs, temporary, cache]) {
      await mkdir(directory, { recursive: true, mode: 0o700 });
      await access(directory, constants.W_OK);
    }
  } catch (error) {
    throw new Refusal(
      `Cannot write to the data folder ${root} (${codeOf(error) ?? messageOf(error)}). Check ASSAY_DATA_DIR.`,
    );
  }
}
