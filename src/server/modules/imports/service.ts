import { open } from 'node:fs/promises';
import type { MalwareStatus } from '../../../contract/schemas/files';
import { decodeText } from '../../../contract/text';
import type { Actor } from '../../platform/actor';
import { receive } from '../../platform/blobs/receive';
import { Refusal } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { fileNameOf } from '../files/names';
import { RUNNING } from '../scans/repository';
import type { Submission, UploadService } from '../uploads/service';
import type { ImportRepository } from './repository';
import { describeFileError } from './walk';

export type ImportTerms = Pick<Submission, 'isPrivate' | 'isWithheld'>;

export interface Imported {
  job: string;
  sha256: string;
  isNew: boolean;
}

/** Takes in files from this machine's disk, as uploads of an account. */
export class ImportService {
  constructor(
    private readonly repository: ImportRepository,
    private readonly platform: Platform,
    private readonly uploads: UploadService,
  ) {}

  /** A file that was taken before is not taken again, which is all that resuming needs. A `Refusal` is about this file alone. */
  take(actor: Actor, path: Buffer, terms: ImportTerms): Promise<Imported> {
    const { temporaryFiles, settings } = this.platform;
    const submission = { ...terms, name: fileNameOf(decodeText(path)), origin: 'Import' };
    return temporaryFiles.with(async (copy) => {
      const source = await open(path).catch((error: unknown) => {
        throw new Refusal(`It cannot be read (${describeFileError(error)}).`);
      });
      const file = await receive(source.createReadStream(), copy, settings.maxUploadBytes);
      const earlier = await this.repository.earlierUpload(actor, file.sha256, submission);
      const job = earlier ?? (await this.uploads.accept(actor, file, submission)).job_uuid;
      return { job, sha256: file.sha256, isNew: !earlier };
    });
  }

  /** Undefined when the scan is still running after a short wait. */
  async verdictOf(actor: Actor, job: string): Promise<MalwareStatus | undefined> {
    const { processing_status, file } = await this.uploads.job(actor, job);
    if (RUNNING.includes(processing_status)) return undefined;
    return processing_status === 'completed' && file ? file.malware_status : 'none';
  }
}
