import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { ChildRow, ParentRow } from '../../../contract/schemas/contents';
import type { Actor } from '../../platform/actor';
import type { FileService } from '../files/service';
import { toRow } from '../files/views';
import type { ContentsRepository } from './repository';

/** The tree of contents, one level at a time. */
export class ContentsService {
  constructor(
    private readonly repository: ContentsRepository,
    private readonly files: FileService,
  ) {}

  async children(actor: Actor, hash: string, page: PageQuery): Promise<Page<ChildRow>> {
    const parent = await this.files.get(actor, hash);
    const { results, count } = await this.repository.children(actor, parent.id, page);
    const containers = await this.repository.withChildren(
      actor,
      results.map(({ id }) => id),
    );
    return {
      results: results.map((file) => ({
        ...toRow(actor, file),
        path: file.path,
        has_children: containers.has(file.id),
      })),
      count,
    };
  }

  async parents(actor: Actor, hash: string, page: PageQuery): Promise<Page<ParentRow>> {
    const member = await this.files.get(actor, hash);
    const { results, count } = await this.repository.parents(actor, member.id, page);
    return { results: results.map((file) => ({ ...toRow(actor, file), path: file.path })), count };
  }
}
