import type { Generated } from 'kysely';
import type { RuleProblem } from '../../../../contract/schemas/engines';
import type { Flag, Json } from './columns';

export interface EngineTables {
  rule_packs: {
    name: string;
    /** The path or URL that `rules update` reads again. */
    source: string;
    digest: string;
    def_time: string;
    rule_names: Json<string[]>;
    problems: Json<RuleProblem[]>;
    files: Json<{ path: string; text: string }[]>;
  };
  /** By name, in every pack, so that a rule stays off when its pack is updated. */
  disabled_rules: { name: string };
  hash_lists: {
    id: Generated<number>;
    /** Null while the list is being written or deleted: scans then do not see it. */
    name: string | null;
    is_good: Flag;
    hash_count: number;
    added_at: string;
  };
  listed_hashes: { list_id: number; hash: string };
  /** Engines that were once found running. From then on their absence is a failure. */
  discovered_engines: { name: string };
  /** One row: the signatures for which the last round of rescans began, and the file that it has reached while it lasts. */
  rescan_round: { id: number; signatures: string; current_file: number | null };
  engine_totals: { engine: string; runs: number; failures: number; microseconds: number };
}
