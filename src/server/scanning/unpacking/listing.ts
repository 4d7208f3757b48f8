import { FULL_ALLOWANCE } from './limits';
import { ARCHIVE_NAME, runSevenZip, type Archive } from './sevenZip';

const MAX_LISTED = 2 * FULL_ALLOWANCE.parts;

export interface ListedEntry {
  path: string;
  size: number;
  isEncrypted: boolean;
  /** For a zip: where its header starts, and how many bytes follow that. */
  offset?: number;
  packedSize?: number;
}

/** What an archive claims of itself. It serves to plan; the limits hold on what really comes out. */
export interface Listing {
  entries: ListedEntry[];
  /** How many bytes follow the archive's end. */
  tailBytes: number;
  /** The list of names is itself encrypted, and no password was given. */
  isLocked: boolean;
}

class ListedEnough extends Error {}

export async function listArchive(archive: Archive, password?: string): Promise<Listing> {
  const listing: Listing = { entries: [], tailBytes: 0, isLocked: false };
  let isPastHeader = false;
  let entry: ListedEntry | undefined;

  function onLine(line: string): void {
    const [, key, value = ''] = /^([\w ]+) = (.*)$/s.exec(line) ?? [];
    if (line === '----------') isPastHeader = true;
    if (!isPastHeader && key === 'Tail Size') listing.tailBytes ||= Number(value);
    if (!key) entry = undefined;
    if (!key || !isPastHeader) return;

    if (!entry && listing.entries.length === MAX_LISTED) throw new ListedEnough();
    if (!entry) listing.entries.push((entry = { path: ARCHIVE_NAME, size: 0, isEncrypted: false }));
    if (key === 'Path') entry.path = value;
    if (key === 'Size') entry.size = Number(value) || 0;
    if (key === 'Offset') entry.offset = Number(value);
    if (key === 'Packed Size') entry.packedSize = Number(value);
    if (key === 'Encrypted') entry.isEncrypted = value === '+';
  }

  try {
    listing.isLocked =
      (await runSevenZip(archive, { args: ['l', '-slt'], password, onLine })) === 'asked for a password';
  } catch (error) {
    if (!(error instanceof ListedEnough)) throw error;
  }
  return listing;
}
