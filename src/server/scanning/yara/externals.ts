import path from 'node:path';
import type { FileFacts, Sample } from '../types';
import type { Externals } from './runtime';

// `filetype` in the words that public packs compare it with.
const FILE_TYPES: [RegExp, string][] = [
  [/dosexec|portable-executable|msdownload/, 'EXE'],
  [/x-(pie-)?executable|x-sharedlib|x-elf/, 'ELF'],
  [/pdf/, 'PDF'],
  [/rtf/, 'RTF'],
  [/\/zip|openxmlformats|java-archive/, 'ZIP'],
  [/rar/, 'RAR'],
  [/x-php/, 'PHP'],
  [/x-python|x-script\.python/, 'Python'],
  [/jpeg/, 'JPEG'],
  [/png/, 'PNG'],
  [/gif/, 'GIF'],
];

export const externalsOf = (
  { name }: Pick<Sample, 'name'>,
  { mimeType }: Pick<FileFacts, 'mimeType'>,
): Externals => ({
  filename: path.posix.basename(name),
  filepath: name,
  extension: path.posix.extname(name).toLowerCase(),
  filetype: FILE_TYPES.find(([pattern]) => pattern.test(mimeType ?? ''))?.[1] ?? '',
  owner: '',
});
