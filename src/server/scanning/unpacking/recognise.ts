import { KIB } from '../../../contract/limits';
import { attempt } from '../analyzers/attempt';
import { isCompound, readCompound } from '../analyzers/formats/compound';
import { isPe, PeFile } from '../analyzers/formats/pe/file';
import type { Source } from '../analyzers/source';

/** An archive, by 7-Zip's name for its format, or a container that we know and do not open. */
export type Container = { format: string; offset: number } | { unopened: string };

const HEAD_BYTES = 1100;
const MAX_SETTINGS_BYTES = 16 * KIB;
const VOLUME_DESCRIPTORS = { at: 32 * KIB, bytes: 16 * KIB };
const ZIP_END = { magic: 'PK\x05\x06', bytes: 22, maxComment: 64 * KIB };

/* eslint-disable no-control-regex -- these match a file's first bytes */
const ARCHIVES: [format: string, RegExp][] = [
  ['tar', /^[^]{257}ustar[\0 ]/],
  ['zip', /^PK(\x03\x04|\x07\x08|00PK)/],
  ['7z', /^7z\xbc\xaf\x27\x1c/],
  ['rar5', /^Rar!\x1a\x07\x01\0/],
  ['rar', /^Rar!\x1a\x07\0/],
  ['gzip', /^\x1f\x8b\x08/],
  ['bzip2', /^BZh[1-9]1AY&SY/],
  ['xz', /^\xfd7zXZ\0/],
  ['zstd', /^\x28\xb5\x2f\xfd/],
  ['z', /^\x1f\x9d[\x89-\x90]/],
  ['mslz', /^SZDD\x88\xf0\x27\x33/],
  ['cab', /^MSCF\0{4}/],
  ['nsis', /^[^]{4}\xef\xbe\xad\xdeNullsoftInst/],
  // Before POSIX a tar had no mark: only a name, and then six octal numbers.
  ['tar', /^[^\0][^]{98}\0([ 0-7]{5}[0-7][ 0-7][ \0]){3}([ 0-7]{10}[0-7][ \0]){2}[ 0-7]{6}/],
  ['arj', /^\x60\xea[^][\0-\x0a][\x1e-\x40][^]{5}\x02/],
  ['lzh', /^[^]{2}-lh[0-7d]-/],
  ['cpio', /^(07070[127][0-9A-Fa-f]{70}|(\xc7\x71|\x71\xc7)[^]{18}([^]\0|\0[^])[^]{4}[ -~]+\0)/],
  ['ar', /^!<arch>\ndebian-/],
  ['rpm', /^\xed\xab\xee\xdb/],
  ['xar', /^xar!\0/],
  ['chm', /^ITSF\x03\0\0\0/],
];

const UNOPENED: [what: string, RegExp][] = [
  ['a virtual disk', /^(conectix|vhdxfile|KDMV|COWD|QFI\xfb|<<< .{0,40}Disk Image >>>)/],
  [
    'a disk image',
    /^(MSWIM\0|hsqs|sqsh|encrcdsa|LUKS\xba\xbe|[^]{3}(NTFS|EXFAT|-FVE-FS-) *\0|[^]{54}FAT1[26] |[^]{82}FAT32 |[^]{512}EFI PART)/,
  ],
  // HFS+, APFS, ext2 to ext4, and a partition table with one to three entries.
  [
    'a disk image',
    /^([^]{1024}H(\+\0\x04|X\0\x05)|[^]{32}NXSB\0\x10|[^]{1080}\x53\xef[\0-\x03]\0[\x01-\x03]\0|[^]{446}[\0\x80][^]{3}[^\0][^]{43}\0{16}\x55\xaa)/,
  ],
  // OpenSSL, age, and OpenPGP as text, with a passphrase or with a public key.
  [
    'an encrypted file',
    /^(Salted__|age-encryption\.org\/v1\n|\s*-----BEGIN (PGP MESSAGE|AGE ENCRYPTED FILE)-----|[\x8c\xc3][\x04-\x4d][\x04\x05][\x02-\x0d][\0-\x03][\x01-\x0b]|(\x85[\x01\x02]\x0c\x03[^]{8}\x01|\x84\x5e\x03[^]{8}\x12))/,
  ],
  // PKCS #7 that is enveloped, or signed with its content inside.
  [
    'an S/MIME envelope',
    /^\x30[^]{1,5}\x06(\x0b\x2a\x86\x48\x86\xf7\x0d\x01\x09\x10\x01\x17|\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07(\x03|\x02[^]{0,80}\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01\xa0[^\0\x02]))/,
  ],
  ['a rights-managed mail', /^\x76\xe8\x04\x60\xc4\x11\xe3\x86/],
  ['an Access database', /^\0\x01\0\0Standard (Jet|ACE) DB/],
  ['an encoded script', /^(\s*#@~\^[\w+/]{6}==|\xff\xfe#\0@\0~\0\^\0)/],
  ['an installer', /^#!.*\n# This script was generated using Makeself/],
  ['a OneNote file', /^\xe4\x52\x5c\x7b\x8c\xd8\xa7\x4d/],
  ['an Outlook attachment bundle (winmail.dat)', /^\x78\x9f\x3e\x22/],
  ['an Outlook mailbox', /^!BDN/],
  ['a BinHex file', /^\s*\(This file must be converted with BinHex/],
  ['an ACE archive', /^[^]{7}\*\*ACE\*\*/],
  [
    'an archive of a rare format',
    /^(LZIP\x01|\x04\x22\x4d\x18|\x89LZO\0|\x5d\0\0([^\0]\0|\0[^\0])(\xff{8}|(?!\0{4})[^]{4}\0{4})\0|ALZ\x01|EGGA|SIT!|StuffIt |ZOO [\d.]+ Archive|7kSt|KWAJ\x88)/,
  ],
  ['an installer', /^(ISc\(|InstallShield\0|ISSetupStream|zlb\x1a|idska32\x1a|[ -~]+\0Disk1\\)/],
  ['a compiled AutoIt script', /^\xa3\x48\x4b\xbe\x98\x6c\x4a\xa9/],
];

const SELF_EXTRACTING =
  /7z\xbc\xaf\x27\x1c|Rar!\x1a\x07|MSCF\0{4}|[^]{4}\xef\xbe\xad\xdeNullsoftInst|InstallShield\0/;
/* eslint-enable no-control-regex */

// Virtual disks, Apple's disk images and PyInstaller programs are marked at their end.
const UNOPENED_AT_END: [what: string, RegExp][] = [
  ['a virtual disk', /^[^]?conectix/],
  ['a disk image', /^koly\0/],
  ['a program packed with PyInstaller', /MEI\f\v\n\v[^]{81}$/],
];

const text = (source: Source, offset: number, length: number): string =>
  source.read(offset, length).toString('latin1');
const firstMatch = (table: [string, RegExp][], bytes: string): string | undefined =>
  table.find(([, pattern]) => pattern.test(bytes))?.[0];

export const isTar = (source: Source): boolean => firstMatch(ARCHIVES, text(source, 0, HEAD_BYTES)) === 'tar';

function startingAt(source: Source, offset: number): Container | undefined {
  const head = text(source, offset, HEAD_BYTES);
  const [format, unopened] = [firstMatch(ARCHIVES, head), firstMatch(UNOPENED, head)];
  // A zip's own offsets may count from the start of the file, and 7-Zip finds it from its end.
  if (format) return { format, offset: format === 'zip' ? 0 : offset };
  return unopened ? { unopened } : undefined;
}

/** A self-extracting archive or an installer follows its program, at times after some settings. */
function afterProgram(source: Source): Container | undefined {
  const start = isPe(source) ? new PeFile(source).overlayOffset : source.size;
  const skipped = text(source, start, MAX_SETTINGS_BYTES).search(SELF_EXTRACTING);
  return startingAt(source, start) ?? (skipped > 0 ? startingAt(source, start + skipped) : undefined);
}

function discImage(source: Source): Container | undefined {
  const descriptors = text(source, VOLUME_DESCRIPTORS.at, VOLUME_DESCRIPTORS.bytes);
  if (!/^[^](CD001|BEA01)/.test(descriptors)) return undefined;
  // Of an image with both file systems, Windows shows the UDF one.
  return { format: /\0NSR0[23]/.test(descriptors) ? 'udf' : 'iso', offset: 0 };
}

/** A zip is read from its end, so it may follow a picture, a script or anything else. */
function endsInZip(source: Source): boolean {
  const tail = source.read(Math.max(0, source.size - ZIP_END.bytes - ZIP_END.maxComment), Infinity);
  const at = tail.lastIndexOf(ZIP_END.magic, undefined, 'latin1');
  const end = at + ZIP_END.bytes;
  return at > 0 && end <= tail.length && end + tail.readUInt16LE(end - 2) === tail.length;
}

// Windows Installer marks the streams of its tables with this character.
const isInstaller = (source: Source): boolean =>
  isCompound(source) && readCompound(source).some(({ name }) => name.startsWith('\u4840'));

/** Every container that the bytes are: one file can be several. Names and extensions count for nothing. */
export async function recognise(source: Source): Promise<Container[]> {
  const atEnd = firstMatch(UNOPENED_AT_END, text(source, Math.max(0, source.size - 512), 512));
  const first = startingAt(source, 0);
  const containers = [
    first,
    discImage(source),
    (await attempt(() => afterProgram(source))) ?? undefined,
    atEnd ? { unopened: atEnd } : undefined,
    (await attempt(() => isInstaller(source))) ? { unopened: 'a Windows Installer package' } : undefined,
    !first && endsInZip(source) ? { format: 'zip', offset: 0 } : undefined,
  ].filter((container) => container !== undefined);
  return [...new Map(containers.map((container) => [JSON.stringify(container), container])).values()];
}
