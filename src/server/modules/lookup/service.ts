import { setImmediate as nextTurn } from 'node:timers/promises';
import { findHashes, type Hash } from '../../../contract/hashes';
import { MAX_LOOKUP_HASHES } from '../../../contract/limits';
import type { HashListing } from '../../../contract/schemas/common';
import { badField } from '../../platform/errors';
import type { HashLists } from '../engines/hashes/service';
import type { FileService } from '../files/service';
import type { Viewer, VisibleFile } from '../files/visibility';

const BATCH = 1000;

export interface LookedUp {
  hash: string;
  file: VisibleFile | undefined;
  lists: HashListing[];
}

export function hashesIn(text: string): Hash[] {
  const hashes = findHashes(text);
  if (hashes.length <= MAX_LOOKUP_HASHES) return hashes;
  const [limit, count] = [MAX_LOOKUP_HASHES, hashes.length].map((number) => number.toLocaleString('en'));
  throw badField('text', `A lookup takes at most ${limit} hashes, and this one has ${count}`);
}

export class LookupService {
  constructor(
    private readonly files: FileService,
    private readonly lists: HashLists,
  ) {}

  /** What is known of each hash in the text, in the order found. */
  async lookUp(viewer: Viewer, text: string): Promise<LookedUp[]> {
    const hashes = hashesIn(text);
    const results: LookedUp[] = [];
    while (hashes.length > 0) {
      results.push(...(await this.lookUpBatch(viewer, hashes.splice(0, BATCH))));
      // SQLite answers on this thread, so let other requests in between.
      await nextTurn();
    }
    return results;
  }

  private async lookUpBatch(viewer: Viewer, hashes: Hash[]): Promise<LookedUp[]> {
    const values = hashes.map(({ value }) => value);
    const files = await this.files.findAll(viewer, hashes);
    const lists = new Map((await this.lists.listed(values)).map((listed) => [listed.hash, listed.lists]));
    return values.map((hash) => ({ hash, file: files.get(hash), lists: lists.get(hash) ?? [] }));
  }
}
