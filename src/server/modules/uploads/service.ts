import { randomUUID } from 'node:crypto';
import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { Upload } from '../../../contract/schemas/uploads';
import type { Actor } from '../../platform/actor';
import type { ReceivedFile } from '../../platform/blobs/receive';
import { flag } from '../../platform/database/tables/columns';
import { notFound } from '../../platform/errors';
import { holdPoll } from '../../platform/holdPoll';
import type { Platform } from '../../platform/platform';
import { now } from '../../platform/time';
import type { AuditService } from '../audit/service';
import type { SampleStore } from '../files/samples';
import type { FileService } from '../files/service';
import { RUNNING } from '../scans/repository';
import type { ScanService } from '../scans/service';
import type { UploadRepository } from './repository';
import { toUpload } from './views';

export interface Submission {
  name: string;
  /** How the file came, as its page shows it. */
  origin: string;
  isPrivate: boolean;
  isWithheld: boolean;
  notifyEmail?: string;
  /** For the encrypted archives in the file. It waits in the queue, so it is never plain. */
  sealedPassword?: string;
}

export class UploadService {
  constructor(
    private readonly repository: UploadRepository,
    private readonly platform: Platform,
    private readonly files: FileService,
    private readonly samples: SampleStore,
    private readonly scans: ScanService,
    private readonly audit: AuditService,
  ) {}

  /** Takes a file in. When this returns, its bytes, its record and its scan job survive a crash. */
  async accept(actor: Actor, received: ReceivedFile, submission: Submission): Promise<Upload> {
    await this.samples.put(received);
    return this.platform.database.concurrentTransaction(async () => {
      const id = await this.open(actor, submission);
      await this.attach(actor, id, received, submission);
      return this.get(actor, id);
    });
  }

  /** Starts an upload that has no file yet, and returns its id. */
  async open(actor: Actor, { name, isPrivate, isWithheld }: Submission): Promise<string> {
    const id = randomUUID();
    await this.repository.insert({
      id,
      account_id: actor.id,
      name,
      is_private: flag(isPrivate),
      is_withheld: flag(isWithheld),
      created_at: now(),
    });
    return id;
  }

  /** Gives an upload its file, whose bytes have been `put`, and queues the scan. Needs a transaction. */
  async attach(actor: Actor, id: string, received: ReceivedFile, submission: Submission): Promise<void> {
    const { name, origin, isPrivate, notifyEmail, sealedPassword } = submission;
    const fileId = await this.samples.register(received);
    await this.repository.update(id, { file_id: fileId, name });
    await this.samples.addSighting(fileId, { uploadId: id, name, origin });
    await this.scans.request(actor.id, fileId, {
      id,
      upload: { isPrivate },
      sealedPassword,
      notify: notifyEmail ? { email: notifyEmail, name } : undefined,
    });
    await this.audit.recordFile(
      actor,
      'uploaded',
      { sha256: received.sha256, is_private: flag(isPrivate) },
      name,
    );
  }

  async get(actor: Actor, id: string): Promise<Upload> {
    const upload = await this.repository.findOwn(actor, id);
    if (!upload) throw notFound('job');
    const files = await this.files.referredTo(actor, [upload]);
    return toUpload(actor, upload, files.get(upload.file_id));
  }

  job(actor: Actor, id: string): Promise<Upload> {
    const isRunning = ({ processing_status }: Upload): boolean => RUNNING.includes(processing_status);
    return holdPoll(this.platform.events, id, () => this.get(actor, id), isRunning);
  }

  async list(actor: Actor, page: PageQuery): Promise<Page<Upload>> {
    const { results, count } = await this.repository.listOwn(actor, page);
    const files = await this.files.referredTo(actor, results);
    return { results: results.map((upload) => toUpload(actor, upload, files.get(upload.file_id))), count };
  }
}
