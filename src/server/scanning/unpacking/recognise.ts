import { open } from 'node:fs/promises';
import type { Gap } from '../../../contract/schemas/files';
import { MIB } from '../../../contract/limits';
import type { Sample } from '../types';

/* eslint-disable no-control-regex -- these match a file's first bytes */
const CONTAINERS: [string, RegExp][] = [
  ['a zip archive', /^PK(\x03\x04|\x07\x08)/],
  ['an archive', /^(7z\xbc\xaf|Rar!|\x1f[\x8b\x9d]|BZh\d1AY|\xfd7zXZ|MSCF|\x28\xb5\x2f\xfd|[^]{257}ustar)/],
  ['a disk image', /^(conectix|vhdxfile|KDMV|QFI\xfb|[^]{32769}(CD001|BEA01))/],
  ['an Office file, installer or mail', /^\xd0\xcf\x11\xe0/],
  ['a mail', /^(From |(Received|Return-Path|From|MIME-Version|Delivered-To|Subject|Date|To): )/i],
  ['an encrypted PDF', /^%PDF-[^]*\/Encrypt\b/],
];

export async function findUnopened({ path, size }: Sample): Promise<Gap[]> {
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(Math.min(size, 16 * MIB)));
    const head = buffer.toString('latin1');
    return CONTAINERS.filter(([, pattern]) => pattern.test(head)).map(([kind]) => ({
      engine: null,
      reason: `This is ${kind}, and its contents were not opened.`,
      remedy: 'Unpack it and upload the files that it holds.',
    }));
  } finally {
    await file.close();
  }
}
