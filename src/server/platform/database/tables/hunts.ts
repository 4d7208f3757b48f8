import type { Generated } from 'kysely';
import type { Notice } from '../../../../contract/schemas/events';
import type { RetroHunt } from '../../../../contract/schemas/hunts';
import type { Flag } from './columns';

export interface HuntTables {
  hunts: {
    id: Generated<number>;
    account_id: number;
    name: string;
    /** Files that the owner first saw from this time on are new to the hunt. Null while it is not live. */
    live_since: string | null;
    /** A job for its backlog is waiting. */
    is_queued: Generated<Flag>;
    /** New files in a row on which the rules did not finish. */
    failures: Generated<number>;
    problem: string | null;
    created_at: string;
    rules: string;
  };
  /** Scanned files that a live hunt has yet to consider. Its owner may not see all of them. */
  hunt_backlog: { hunt_id: number; file_id: number };
  hunt_matches: { hunt_id: number; file_id: number; rule: string; matched_at: string };
  /** A hunt's latest run over the stored files. */
  retro_hunts: {
    id: string;
    hunt_id: number;
    status: RetroHunt['processing_status'];
    failure: string | null;
    failures: Generated<number>;
    /** It goes from the newest file to the oldest. */
    next_file_id: number;
    files_total: number;
    files_scanned: Generated<number>;
    files_skipped: Generated<number>;
    created_at: string;
  };
  /** News from hunts and subscriptions, kept for dashboards that are not listening just now. */
  notices: {
    id: Generated<number>;
    account_id: number;
    kind: Notice['kind'];
    file_id: number;
    hunt_id: number | null;
    created_at: string;
  };
}
