import type { AuditAction } from '../../../contract/audit';
import type { AuditEntry, AuditQuery } from '../../../contract/schemas/admin';
import type { Page } from '../../../contract/schemas/common';
import type { Actor } from '../../platform/actor';
import { now } from '../../platform/time';
import type { AuditRepository } from './repository';

/** Who did it: an account, or something that acts without one. */
export type Doer = Pick<Actor, 'email' | 'address'>;

export const COMMAND_LINE: Doer = { email: 'command line' };

export const PRIVATE_FILE = 'a private file';

interface AuditedFile {
  /** An upload whose URL was never fetched has none. */
  sha256: string | undefined;
  is_private: number;
}

export class AuditService {
  constructor(private readonly repository: AuditRepository) {}

  /** Call it in the transaction that does the deed, so that neither is stored without the other. */
  record(doer: Doer, action: AuditAction, subject?: string, detail?: string): Promise<void> {
    return this.repository.insert({
      at: now(),
      actor: doer.email,
      address: doer.address ?? null,
      action,
      subject: subject ?? null,
      detail: detail ?? null,
    });
  }

  /**
   * Administrators read the record, so it says nothing that tells one private file from another.
   * Never pass a viewer's name for the file as the detail: it may come from their private upload.
   */
  recordFile(doer: Doer, action: AuditAction, file: AuditedFile, detail?: string): Promise<void> {
    return file.is_private
      ? this.record(doer, action, PRIVATE_FILE)
      : this.record(doer, action, file.sha256, detail);
  }

  list(query: AuditQuery): Promise<Page<AuditEntry>> {
    return this.repository.list(query);
  }
}
