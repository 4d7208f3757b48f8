import { parseHash, type Hash } from '../../../contract/hashes';
import { MAX_SEARCH_HASHES } from '../../../contract/limits';
import type { Page } from '../../../contract/schemas/common';
import type { FileRow } from '../../../contract/schemas/files';
import type { SearchQuery } from '../../../contract/schemas/search';
import type { Actor } from '../../platform/actor';
import { badField } from '../../platform/errors';
import { toRow } from '../files/views';
import type { HistoryService } from '../history/service';
import type { SearchRepository } from './repository';

/** What is not a hash matches nothing. */
function parseHashes(values: string[]): Hash[] {
  const hashes = values.flatMap((value) => value.split(',')).flatMap((text) => parseHash(text) ?? []);
  if (hashes.length > MAX_SEARCH_HASHES) {
    throw badField(
      'hash',
      `A search takes at most ${MAX_SEARCH_HASHES} hashes, and this one has ${hashes.length}`,
    );
  }
  return hashes;
}

export class SearchService {
  constructor(
    private readonly repository: SearchRepository,
    private readonly history: HistoryService,
  ) {}

  async search(actor: Actor, { limit, offset, hash, tag, ...filters }: SearchQuery): Promise<Page<FileRow>> {
    const criteria = {
      ...filters,
      hash: hash && parseHashes(hash),
      tag: tag?.map((text) => text.trim().toLowerCase()),
    };
    const { results, count } = await this.repository.search(actor, criteria, { limit, offset });
    if (hash) await this.history.remember(actor, results);
    return { results: results.map((file) => toRow(actor, file)), count };
  }
}
