import type { AuditAction } from '../../../contract/audit';
import { MAX_ANALYST_TAGS } from '../../../contract/limits';
import type { AnalystTag } from '../../../contract/schemas/notes';
import type { Actor } from '../../platform/actor';
import type { Tables } from '../../platform/database/tables';
import { flag } from '../../platform/database/tables/columns';
import { badField } from '../../platform/errors';
import { toTag } from '../../scanning/tags';
import type { AuditService } from '../audit/service';
import type { FileService } from '../files/service';
import type { VisibleFile } from '../files/visibility';
import type { SubscriptionNotices } from '../subscriptions/notices';
import { annotationBy, authorshipOf, isPrivate } from './annotations';
import type { AnnotationChanges } from './changes';
import type { NoteRepository } from './repository';

type TagRecord = Tables['analyst_tags'];

/** Tags as search spells them. */
export function requireTags(texts: string[]): string[] {
  const tags = texts.map(toTag);
  if (tags.includes('')) throw badField('tags', 'A tag needs a letter or a digit');
  return [...new Set(tags)];
}

/** Tags that analysts give. Scans leave them alone, and any analyst may take one off. */
export class AnalystTagService {
  constructor(
    private readonly repository: NoteRepository,
    private readonly files: FileService,
    private readonly changes: AnnotationChanges,
    private readonly subscribers: SubscriptionNotices,
    private readonly audit: AuditService,
  ) {}

  /** Each tag once, under the first who gave it. */
  async list(actor: Actor, hash: string): Promise<AnalystTag[]> {
    const rows = await this.repository.tagsOn(await this.files.get(actor, hash));
    const sharedLast = [...rows.filter(isPrivate), ...rows.filter((row) => !isPrivate(row))];
    return [...new Map(sharedLast.map((row) => [row.tag, row])).values()]
      .map((row) => ({ tag: row.tag, ...authorshipOf(actor, row) }))
      .sort((a, b) => a.tag.localeCompare(b.tag));
  }

  async add(actor: Actor, hash: string, texts: string[]): Promise<void> {
    const tags = requireTags(texts);
    await this.changes.make(actor, hash, async (file) => {
      const annotation = annotationBy(actor, file);
      const present = await this.repository.tagsOn(file);
      if (new Set([...tags, ...present.map(({ tag }) => tag)]).size > MAX_ANALYST_TAGS)
        throw badField('tags', `A file takes at most ${MAX_ANALYST_TAGS} tags from analysts`);

      const added = tags
        .filter((tag) => !present.some((row) => row.tag === tag && row.audience === annotation.audience))
        .map((tag) => ({ ...annotation, tag }));
      for (const row of added) await this.repository.saveTag(row);
      return this.announce(actor, 'tag_added', file, added);
    });
  }

  async remove(actor: Actor, hash: string, texts: string[]): Promise<void> {
    const tags = requireTags(texts);
    await this.changes.make(actor, hash, async (file) => {
      const removed = (await this.repository.tagsOn(file)).filter(({ tag }) => tags.includes(tag));
      for (const row of removed) await this.repository.deleteTag(row);
      return this.announce(actor, 'tag_removed', file, removed);
    });
  }

  private async announce(
    actor: Actor,
    action: AuditAction,
    file: VisibleFile,
    rows: TagRecord[],
  ): Promise<TagRecord[]> {
    if (rows.length === 0) return rows;
    const shared = rows.filter((row) => !isPrivate(row)).map(({ tag }) => tag);
    const audited = { ...file, is_private: flag(shared.length === 0) };
    await this.audit.recordFile(actor, action, audited, shared.join(', '));
    await this.repository.reindex(file);
    await this.subscribers.tellOf(file.id);
    return rows;
  }
}
