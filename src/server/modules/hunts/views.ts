import type { HuntSummary, RetroHunt } from '../../../contract/schemas/hunts';
import type { HuntHeading } from './repository';
import type { RetroRecord } from './retroRepository';

export function toRetroHunt(retro: RetroRecord): RetroHunt {
  const passed = retro.files_scanned + retro.files_skipped;
  return {
    job_uuid: retro.id,
    processing_status: retro.status,
    status_description: retro.failure,
    // Files are deleted, and private ones become public, while it runs.
    files_total: retro.status === 'completed' ? passed : Math.max(retro.files_total, passed),
    files_scanned: retro.files_scanned,
    files_skipped: retro.files_skipped,
    created: retro.created_at,
  };
}

export const toSummary = (hunt: HuntHeading, matchCount: number, retro?: RetroRecord): HuntSummary => ({
  id: hunt.id,
  name: hunt.name,
  is_live: hunt.live_since !== null,
  problem: hunt.problem,
  match_count: matchCount,
  retro: retro ? toRetroHunt(retro) : null,
  created: hunt.created_at,
});
