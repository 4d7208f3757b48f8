import { posix } from 'node:path';
import { MIB } from '../../../contract/limits';
import { counted } from '../../platform/text';
import { ENCRYPTED_REMEDY } from '../analyzers/contents';
import { Source } from '../analyzers/source';
import { extract } from './extraction';
import { limitGap, MAX_MEMBER_BYTES } from './limits';
import { listArchive, type ListedEntry, type Listing } from './listing';
import { looseEntries, zipOfEntries } from './looseEntries';
import type { EntryKind, Output } from './output';
import { isTar } from './recognise';
import { ARCHIVE_NAME, type Archive } from './sevenZip';

// Of an archive that cannot come out whole, only small members are taken: malware beside a bomb is found, and quickly.
const BYTES_FROM_A_BOMB = 64 * MIB;
const STREAM_FORMATS = ['gzip', 'bzip2', 'xz', 'zstd', 'z'];
const WRONG_PASSWORD_PATIENCE = 3;

// Office files, OpenDocument and EPUB, Java and Android packages, and the index of a help file.
const DOCUMENT_MARK =
  /^(\[Content_Types\]\.xml|mimetype|META-INF\/MANIFEST\.MF|AndroidManifest\.xml|#SYSTEM)$|\.class$/;
const PROGRAM_NAME = /\.(exe|dll|scr|com|bat|cmd|ps1|vbs|hta|lnk|msi)$/i;

function kindsIn({ entries }: Listing, { format }: Archive): (path: string) => EntryKind {
  const isDocument = ['zip', 'chm'].includes(format) && entries.some(({ path }) => DOCUMENT_MARK.test(path));
  return (path) => (isDocument && !PROGRAM_NAME.test(path) ? 'part' : 'member');
}

/** A compressed stream may have no name inside it. It then takes its container's, less the extension. */
function nameOf(path: string, containerName: string): string {
  if (path !== ARCHIVE_NAME && path !== `${ARCHIVE_NAME}~`) return path;
  const { name, ext } = posix.parse(containerName);
  return /^\.t(gz|bz2?|xz|zst)$/i.test(ext) ? `${name}.tar` : name;
}

function tooLarge(entries: ListedEntry[], output: Output): string[] {
  const total = entries.reduce((sum, { size }) => sum + size, 0);
  const isBomb = total > output.result.left.bytes;
  let room = isBomb ? Math.min(BYTES_FROM_A_BOMB, output.result.left.bytes) : Infinity;
  const skipped = [...entries]
    .sort((a, b) => a.size - b.size)
    .filter(({ size }) => (room -= size) < 0 || size > MAX_MEMBER_BYTES);
  if (skipped.length > 0) output.result.gaps.push(limitGap(isBomb ? 'bytes' : 'memberBytes'));
  return skipped.map(({ path }) => path);
}

function reportLocked(output: Output, passwords: string[]): void {
  output.addGap(
    `It is encrypted, and the ${counted(passwords.length, 'password')} tried did not open all of it.`,
    'Enter its password.',
    { needs_password: true },
  );
}

/** An OpenDocument file encrypts its parts by itself, so the zip around them shows no sign of it. */
async function reportEncryptedDocument(output: Output): Promise<void> {
  const manifest = output.result.entries.find(({ sample }) => sample.name === 'META-INF/manifest.xml');
  const isEncrypted = (source: Source): boolean => source.indexOf(':encryption-data') >= 0;
  if (manifest && (await Source.withFile(manifest.sample.path, isEncrypted)))
    output.addGap('This document is encrypted, so its content could not be read.', ENCRYPTED_REMEDY);
}

async function extractAll(
  archive: Archive,
  name: string,
  listing: Listing,
  passwords: string[],
  output: Output,
): Promise<void> {
  const kindOf = kindsIn(listing, archive);
  const encrypted = new Set(listing.entries.filter(({ isEncrypted }) => isEncrypted).map(({ path }) => path));
  const excluded = tooLarge(listing.entries, output);
  output.result.isEncrypted ||= encrypted.size > 0;

  for (const [attempt, password] of passwords.entries()) {
    const { opened, locked, isDamaged } = await extract(archive, {
      password,
      excluded,
      // The first pass also takes the entries that are not encrypted, wherever they are.
      patience: attempt === 0 ? Infinity : WRONG_PASSWORD_PATIENCE,
      begin: (path) => output.begin(kindOf(path), nameOf(path, name)),
    });
    if (opened.some((path) => encrypted.has(path))) output.result.passwords.push(password);
    if (isDamaged) {
      output.addGap(
        'The archive is damaged, or packed in a way that Assay cannot read, so some contents may not have been scanned.',
        'Ask the sender for another copy, or unpack it in an isolated machine and upload its contents.',
      );
    }
    if (locked.length === 0) return;
    const stillLocked = new Set(locked);
    for (const path of opened) if (!stillLocked.has(path)) excluded.push(path);
  }
  reportLocked(output, passwords);
}

export async function openArchive(
  archive: Archive,
  name: string,
  passwords: string[],
  output: Output,
): Promise<void> {
  let listing = await listArchive(archive);
  let untried = passwords;
  if (listing.isLocked) {
    output.result.isEncrypted = true;
    for (; untried.length > 0; untried = untried.slice(1)) {
      listing = await listArchive(archive, untried[0]);
      if (listing.entries.length > 0) break;
    }
    if (untried.length === 0) return reportLocked(output, passwords);
  }
  await extractAll(archive, name, listing, untried, output);
  await reportEncryptedDocument(output);

  const [first] = output.result.entries;
  if (first && STREAM_FORMATS.includes(archive.format))
    first.isSameLevel = await Source.withFile(first.sample.path, isTar);

  // Programs disagree on which of two joined archives they open.
  const { source } = archive;
  if (listing.tailBytes > 0)
    output.add('part', '(after the end)', source.pieces(source.size - listing.tailBytes));
  const loose = archive.format === 'zip' ? looseEntries(source, listing) : [];
  if (loose.length > 0) output.add('part', '(not in the directory)', zipOfEntries(source, loose));
}
