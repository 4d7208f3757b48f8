import type { AuditAction } from '../../../contract/audit';
import type { Actor } from '../../platform/actor';
import { flag } from '../../platform/database/tables/columns';
import { notFound } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import type { AuditService } from '../audit/service';
import type { FileRepository } from '../files/repository';
import type { FileService } from '../files/service';
import { EVERYONE, type VisibleFile } from '../files/visibility';
import type { UploadRecord, UploadRepository } from '../uploads/repository';
import type { Eraser } from './eraser';
import type { RemovalRepository } from './repository';
import type { TraceRepository } from './traces';

const DELETED_BY_ADMINISTRATOR = 'An administrator deleted this file.';

/**
 * Withholding and deleting, for a file and all that was unpacked from it. A deletion first hides the
 * files, in one transaction, and then erases them; the sweep finishes what a crash left.
 */
export class RemovalService {
  constructor(
    private readonly repository: RemovalRepository,
    private readonly traces: TraceRepository,
    private readonly uploadRepository: UploadRepository,
    private readonly fileRepository: FileRepository,
    private readonly platform: Platform,
    private readonly files: FileService,
    private readonly eraser: Eraser,
    private readonly audit: AuditService,
  ) {}

  setWithheld(actor: Actor, id: string, isWithheld: boolean): Promise<void> {
    return this.platform.database.transaction(async () => {
      const upload = await this.ownUpload(actor, id);
      await this.recordUpload(actor, 'upload_changed', upload, isWithheld ? 'withheld' : 'shared');
      await this.uploadRepository.update(id, { is_withheld: flag(isWithheld) });
      await this.relist(await this.repository.filesOfUpload(id));
    });
  }

  /** A file that someone else uploaded too stays, without this upload's name and date. */
  async deleteUpload(actor: Actor, id: string): Promise<void> {
    const unseen = await this.platform.database.transaction(async () => {
      const upload = await this.ownUpload(actor, id);
      await this.recordUpload(actor, 'upload_deleted', upload, upload.name);
      const fileIds = await this.repository.filesOfUpload(id);
      await this.repository.deleteUpload(id);
      return this.relist(fileIds);
    });
    await this.eraser.eraseUnseen(unseen);
  }

  /** For everyone, whoever uploaded it. */
  async deleteFile(actor: Actor, hash: string): Promise<void> {
    const unseen = await this.platform.database.transaction(async () => {
      const file = await this.files.get(actor, hash);
      await this.recordFile(actor, 'file_deleted', file);
      return this.relist(await this.repository.deleteSightingsOf(file.id, DELETED_BY_ADMINISTRATOR));
    });
    await this.eraser.eraseUnseen(unseen);
  }

  async deleteBytes(actor: Actor, hash: string): Promise<void> {
    const file = await this.files.get(actor, hash);
    await this.recordFile(actor, 'bytes_deleted', file);
    const fileIds = await this.repository.withSoleContents(file.id);
    await this.eraser.eachLocked(fileIds, (stored) => this.eraser.eraseBytes(stored));
  }

  private async ownUpload(actor: Actor, id: string): Promise<UploadRecord> {
    const upload = await this.uploadRepository.findOwn(actor, id);
    if (!upload) throw notFound('job');
    return upload;
  }

  /** Returns those of the files that nobody has any more. */
  private async relist(fileIds: number[]): Promise<number[]> {
    const unseen: number[] = [];
    await this.eraser.eachLocked(fileIds, async ({ id }) => {
      if (!(await this.fileRepository.relist(id))) return void unseen.push(id);
      await this.traces.deleteOutsiders(id);
    });
    return unseen;
  }

  private async recordUpload(
    actor: Actor,
    action: AuditAction,
    { file_id, is_private }: UploadRecord,
    detail: string,
  ): Promise<void> {
    const file = file_id ? await this.files.findById(actor, file_id) : undefined;
    await this.audit.recordFile(actor, action, { sha256: file?.sha256, is_private }, detail);
  }

  private async recordFile(actor: Actor, action: AuditAction, file: VisibleFile): Promise<void> {
    const shared = await this.files.findById(EVERYONE, file.id);
    await this.audit.recordFile(actor, action, file, shared?.name);
  }
}
