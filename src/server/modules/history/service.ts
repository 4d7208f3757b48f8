import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { HistoryItem } from '../../../contract/schemas/search';
import type { Actor } from '../../platform/actor';
import type { Platform } from '../../platform/platform';
import { toRow } from '../files/views';
import type { VisibleFile } from '../files/visibility';
import type { HistoryRepository } from './repository';

/** Recent searches: the files that an account found by hash or opened, each once. */
export class HistoryService {
  constructor(
    private readonly repository: HistoryRepository,
    private readonly platform: Platform,
  ) {}

  /** Never fails: looking a file up must work on a full disk too. */
  async remember(actor: Actor, files: VisibleFile[]): Promise<void> {
    if (files.length === 0) return;
    await this.repository
      .upsert(
        actor,
        files.map(({ id }) => id),
      )
      .catch((error: unknown) => this.platform.log.warn({ err: error }, 'recent search not stored'));
  }

  async list(actor: Actor, page: PageQuery): Promise<Page<HistoryItem>> {
    const { results, count } = await this.repository.list(actor, page);
    return { results: results.map((file) => ({ file: toRow(actor, file) })), count };
  }
}
