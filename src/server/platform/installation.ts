import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** Where Assay's own files are. This folder lies as deep under `dist` as under `src`. */
export const PACKAGE_ROOT = path.resolve(__dirname, '../../..');

export const VERSION = (
  JSON.parse(readFileSync(path.join(PACKAGE_ROOT, 'package.json'), 'utf8')) as { version: string }
).version;

const isGlobalInstall = (): boolean =>
  !existsSync(path.join(PACKAGE_ROOT, 'src')) && !existsSync(path.join(PACKAGE_ROOT, '../.bin/assay'));

/** How to run the command here, for hints: only a global install puts it on the PATH. */
export const COMMAND = isGlobalInstall() ? 'assay' : 'npx assay';
