import type { AnalystVerdict, VerdictRequest } from '../../../contract/schemas/notes';
import type { Actor } from '../../platform/actor';
import { flag } from '../../platform/database/tables/columns';
import type { Annotation } from '../../platform/database/tables/notes';
import { requireText } from '../../platform/errors';
import type { AuditService } from '../audit/service';
import type { FileService } from '../files/service';
import { annotationBy, authorshipOf, isPrivate } from './annotations';
import type { AnnotationChanges } from './changes';
import type { NoteRepository } from './repository';

/** Each analyst's own verdict on a file. It stands beside the engines' and never replaces it. */
export class AnalystVerdictService {
  constructor(
    private readonly repository: NoteRepository,
    private readonly files: FileService,
    private readonly changes: AnnotationChanges,
    private readonly audit: AuditService,
  ) {}

  async list(actor: Actor, hash: string): Promise<AnalystVerdict[]> {
    const rows = await this.repository.verdictsOn(await this.files.get(actor, hash));
    return rows.map((row) => ({ verdict: row.verdict, reason: row.reason, ...authorshipOf(actor, row) }));
  }

  async give(actor: Actor, hash: string, request: VerdictRequest): Promise<void> {
    const fields = { verdict: request.verdict, reason: requireText('reason', request.reason) };
    await this.changes.make(actor, hash, async (file) => {
      const row = { ...annotationBy(actor, file), ...fields };
      await this.repository.saveVerdict(row);
      await this.audit.recordFile(actor, 'verdict_given', file, `${row.verdict}: ${row.reason}`);
      return [row];
    });
  }

  async withdraw(actor: Actor, hash: string): Promise<void> {
    await this.changes.make(actor, hash, async (file): Promise<Annotation[]> => {
      const row = await this.repository.deleteVerdict(actor, file);
      if (!row) return [];
      // The file may be public by now, and the record must not tie it to the earlier, private verdict.
      const audited = { ...file, is_private: flag(isPrivate(row)) };
      await this.audit.recordFile(actor, 'verdict_withdrawn', audited, row.verdict);
      return [row];
    });
  }
}
