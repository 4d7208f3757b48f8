import { parseHash, type Hash } from '../../../contract/hashes';
import { MAX_SEARCH_HASHES } from '../../../contract/limits';
import type { ListedHash, SearchQuery, SearchResults } from '../../../contract/schemas/search';
import type { Actor } from '../../platform/actor';
import { badField } from '../../platform/errors';
import type { HashLists } from '../engines/hashes/service';
import type { FileService } from '../files/service';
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
    private readonly files: FileService,
    private readonly lists: HashLists,
  ) {}

  async search(actor: Actor, { limit, offset, hash, tag, ...filters }: SearchQuery): Promise<SearchResults> {
    const criteria = {
      ...filters,
      hash: hash && parseHashes(hash),
      tag: tag?.map((text) => text.trim().toLowerCase()),
    };
    const { results, count } = await this.repository.search(actor, criteria, { limit, offset });
    if (hash) await this.history.remember(actor, results);
    const listed = await this.listedOnly(actor, criteria.hash ?? []);
    return {
      results: results.map((file) => toRow(actor, file)),
      count,
      ...(listed.length > 0 && { listed }),
    };
  }

  /** The hashes that a list names, and of which this account knows no file. */
  private async listedOnly(actor: Actor, hashes: Hash[]): Promise<ListedHash[]> {
    const listed = await this.lists.listed(hashes.map(({ value }) => value));
    const files = await Promise.all(listed.map(({ hash }) => this.files.find(actor, hash)));
    return listed.filter((_, index) => !files[index]);
  }
}
