import { randomUUID } from 'node:crypto';
import { explainFailure, Refusal } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { laneOf } from '../../platform/queue/queue';
import { now } from '../../platform/time';
import type { VisibleFile } from '../files/visibility';
import { FILES_PER_TURN, HUNT, type RetroTurn } from './jobs';
import { stoppedBy, type HuntMatcher, type Turn } from './matcher';
import type { MatchRepository } from './matchRepository';
import type { HuntRecord, HuntRepository } from './repository';
import { isRunning, type RetroRecord, type RetroRepository } from './retroRepository';

/** Runs hunts over the stored files. Each turn stores its place, so a restart loses at most that turn. */
export class RetroHunts {
  constructor(
    private readonly repository: RetroRepository,
    private readonly hunts: HuntRepository,
    private readonly matches: MatchRepository,
    private readonly platform: Platform,
    private readonly matcher: HuntMatcher,
  ) {}

  latest(huntId: number): Promise<RetroRecord | undefined> {
    return this.repository.ofHunt(huntId);
  }

  /** Returns the job's id, which is the running one's if there is one. */
  async start(hunt: HuntRecord): Promise<string> {
    const { count, newest } = await this.repository.extent({ id: hunt.account_id });
    return this.platform.database.transaction(async () => {
      const earlier = await this.latest(hunt.id);
      if (earlier && isRunning(earlier)) return earlier.id;
      const turn = { retroId: randomUUID(), nextFileId: newest ?? 0 };
      await this.repository.replace({
        id: turn.retroId,
        hunt_id: hunt.id,
        status: 'queued',
        next_file_id: turn.nextFileId,
        files_total: count,
        created_at: now(),
      });
      await this.platform.queue.add(HUNT, turn, laneOf(hunt.account_id));
      return turn.retroId;
    });
  }

  /** What it has found so far stays. */
  async cancel(hunt: HuntRecord, reason: string | null = null): Promise<void> {
    const retro = await this.repository.end(hunt.id, 'cancelled', reason);
    if (retro) this.publishEnd(hunt, retro);
  }

  async run({ retroId, nextFileId }: RetroTurn, stopping: AbortSignal): Promise<void> {
    // A cancellation must not wait for rules that never end. Listen first, or it could be missed.
    const unsubscribe = this.platform.events.subscribe((event) => {
      if (event.type === 'jobSettled' && event.jobId === retroId) void this.matcher.interrupt();
    });
    const taken = await this.takeTurn(retroId, nextFileId).finally(unsubscribe);
    stopping.throwIfAborted();
    if (taken) await this.platform.database.transaction(() => this.record(...taken));
  }

  async giveUp({ retroId }: RetroTurn, error: unknown): Promise<void> {
    const retro = await this.repository.find(retroId);
    const hunt = retro && (await this.hunts.find(retro.hunt_id));
    if (hunt && (await this.repository.end(hunt.id, 'error', explainFailure(error))))
      this.publishEnd(hunt, retro);
  }

  private async takeTurn(
    id: string,
    nextFileId: number,
  ): Promise<Parameters<RetroHunts['record']> | undefined> {
    const retro = await this.repository.find(id);
    const hunt = retro && (await this.hunts.find(retro.hunt_id));
    if (!hunt || !isRunning(retro) || retro.next_file_id !== nextFileId) return undefined;
    const owner = await this.matcher.ownerOf(hunt);
    if (!owner) throw new Refusal('Its owner may no longer hunt.');
    const files = await this.repository.filesFrom(owner, nextFileId, FILES_PER_TURN + 1);
    if (retro.status === 'queued' && !(await this.repository.advance(retro, { status: 'scanning' })))
      return undefined;
    const turn = await this.matcher.takeTurn(hunt, files.slice(0, FILES_PER_TURN), retro.failures);
    return [hunt, retro, turn, files[turn.hits.length + turn.skipped]];
  }

  private async record(hunt: HuntRecord, retro: RetroRecord, turn: Turn, next?: VisibleFile): Promise<void> {
    const reason = stoppedBy(turn);
    const status = reason ? 'error' : next ? 'scanning' : 'completed';
    const isCurrent = await this.repository.advance(retro, {
      status,
      failure: reason ?? (turn.failure && `The rules failed on a file, which was skipped. ${turn.failure}`),
      failures: turn.failures,
      next_file_id: next?.id ?? 0,
      files_scanned: retro.files_scanned + turn.hits.length,
      files_skipped: retro.files_skipped + turn.skipped,
    });
    if (!isCurrent) return;
    await this.matches.save(hunt.id, turn.hits);
    if (reason || !next) return this.publishEnd(hunt, retro);
    await this.platform.queue.add(HUNT, { retroId: retro.id, nextFileId: next.id }, laneOf(hunt.account_id));
  }

  private publishEnd({ account_id }: HuntRecord, { id }: RetroRecord): void {
    this.platform.events.publish({ type: 'jobSettled', jobId: id, accountId: account_id });
  }
}
