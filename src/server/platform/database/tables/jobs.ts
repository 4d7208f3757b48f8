import type { Generated } from 'kysely';
import type { Flag, Json } from './columns';

export interface JobTables {
  /** Waiting and running jobs. One that has ended is deleted. */
  jobs: {
    id: Generated<number>;
    kind: string;
    payload: Json<unknown>;
    lane: string;
    turn: number;
    starts: Generated<number>;
    failures: Generated<number>;
    is_running: Generated<Flag>;
    /** When a worker may take it. For a running job, the end of its lease. */
    due_at: string;
    created_at: string;
  };
}
