import path from 'node:path';
import { codeOf, messageOf, Refusal } from '../../platform/errors';
import { download, parseWebUrl } from '../../platform/outgoing/download';
import type { Platform } from '../../platform/platform';

const isUrl = (source: string): boolean => /^[a-z]+:\/\//i.test(source);

/** A source as it can be read again later, from any folder. */
export const absoluteSource = (source: string): string => (isUrl(source) ? source : path.resolve(source));

/** Lends what an operator named, a path or a URL, as a path on this machine. */
export async function readSource<T>(
  { settings, temporaryFiles }: Platform,
  { source, maxBytes }: { source: string; maxBytes: number },
  read: (localPath: string, name: string) => Promise<T>,
): Promise<T> {
  try {
    if (!isUrl(source)) return await read(source, path.basename(source));
    const url = parseWebUrl(source);
    return await temporaryFiles.with(async (file) => {
      await download(url, file, { proxy: settings.proxy, maxBytes, guard: null });
      return read(file, path.posix.basename(url.pathname) || url.host);
    });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const reason = codeOf(error) === 'ENOENT' ? 'there is no such file or folder' : messageOf(error);
    throw new Refusal(`Cannot read ${source}: ${reason}.`);
  }
}
