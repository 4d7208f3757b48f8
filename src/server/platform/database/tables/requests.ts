import type { Generated } from 'kysely';
import type { ProcessingStatus } from '../../../../contract/schemas/common';
import type { Flag, Json } from './columns';

/** What accounts asked for. Each row belongs to its account alone. */
export interface RequestTables {
  uploads: {
    id: string;
    account_id: number;
    /** Null until a URL has been fetched. */
    file_id: number | null;
    name: string;
    is_private: Flag;
    is_withheld: Flag;
    /** Why there is no file. */
    failure: string | null;
    created_at: string;
  };
  /** An upload's scan has the upload's id. */
  scans: {
    id: string;
    file_id: number;
    account_id: number;
    status: ProcessingStatus;
    failure: string | null;
    created_at: string;
  };
  subscriptions: {
    account_id: number;
    hash: string;
    /** The file, verdict and time that the owner last heard of; null while the file is awaited. */
    file_id: number | null;
    told_state: string | null;
    told_at: string | null;
    created_at: string;
  };
  downloads: {
    id: string;
    account_id: number;
    hashes: Json<string[]>;
    /** Null until the archive is ready. */
    size: number | null;
    failure: string | null;
    expires_at: string;
  };
  reports: {
    id: Generated<number>;
    account_id: number;
    subject: string;
    message: string;
    is_resolved: Generated<Flag>;
    created_at: string;
  };
}
