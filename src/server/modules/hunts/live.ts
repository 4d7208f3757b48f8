import { setTimeout as sleep } from 'node:timers/promises';
import type { Platform } from '../../platform/platform';
import { laneOf } from '../../platform/queue/queue';
import { now, SECOND } from '../../platform/time';
import type { FileService } from '../files/service';
import type { VisibleFile } from '../files/visibility';
import { FILES_PER_TURN, HUNT, type LiveTurn } from './jobs';
import { stoppedBy, type HuntMatcher, type Turn } from './matcher';
import type { MatchRepository } from './matchRepository';
import type { HuntNotices } from './notices';
import type { HuntRecord, HuntRepository, LiveHunt } from './repository';

// During an import, a turn then takes many files for the price of one job.
const GATHER_MS = SECOND / 5;

/** Shows each new file to the live hunts, after its scan and apart from it. */
export class LiveHunts {
  constructor(
    private readonly repository: HuntRepository,
    private readonly matches: MatchRepository,
    private readonly platform: Platform,
    private readonly files: FileService,
    private readonly matcher: HuntMatcher,
    private readonly notices: HuntNotices,
  ) {}

  /** Called in a scan's transaction. Without live hunts it is one look at an index. */
  async fileScanned(fileId: number): Promise<void> {
    if (!this.platform.settings.features.includes('hunts')) return;
    const hunts = await this.repository.live();
    if (hunts.length === 0) return;
    await this.repository.addToBacklogs(fileId);
    for (const hunt of hunts) if (!hunt.is_queued) await this.queueTurn(hunt);
  }

  /** Takes up backlogs whose job was given up. */
  async sweep(): Promise<void> {
    for (const hunt of await this.repository.live()) await this.queueIfBehind(hunt);
  }

  async run({ huntId, queuedAt }: LiveTurn, stopping: AbortSignal): Promise<void> {
    await sleep(Math.max(0, Math.min(GATHER_MS, Date.parse(queuedAt) + GATHER_MS - Date.now())));
    // Before the backlog is read: a file that comes after this queues the next turn.
    await this.repository.update(huntId, { is_queued: 0 });
    const hunt = await this.repository.find(huntId);
    if (!hunt) return;

    const backlog = await this.repository.backlog(huntId, FILES_PER_TURN);
    const files = await this.newToOwner(hunt, backlog);
    const turn = await this.matcher.takeTurn(hunt, files, hunt.failures);
    stopping.throwIfAborted();

    const left = new Set(files.slice(turn.hits.length + turn.skipped).map(({ id }) => id));
    await this.platform.database.transaction(async () => {
      const current = await this.repository.find(huntId);
      if (!current?.live_since) return;
      // Rules that were changed meanwhile get these files again.
      if (current.rules === hunt.rules) {
        await this.repository.takeFromBacklog(
          huntId,
          backlog.filter((id) => !left.has(id)),
        );
        await this.record(current, turn);
      }
      await this.queueIfBehind(current);
    });
  }

  private async newToOwner(hunt: HuntRecord, fileIds: number[]): Promise<VisibleFile[]> {
    const { live_since } = hunt;
    const owner = await this.matcher.ownerOf(hunt);
    if (!owner || !live_since) return [];
    return (await this.files.inOrder(owner, fileIds)).filter(({ first_seen }) => first_seen >= live_since);
  }

  private async record(hunt: HuntRecord, turn: Turn): Promise<void> {
    await this.notices.matched(hunt, await this.matches.save(hunt.id, turn.hits));
    const reason = stoppedBy(turn);
    if (reason) {
      await this.repository.update(hunt.id, { live_since: null, problem: `Switched off. ${reason}` });
      await this.notices.switchedOff(hunt, reason);
    } else if (turn.failures !== hunt.failures || turn.failure) {
      const problem =
        turn.failure && `A new file was missed, because the rules failed on it. ${turn.failure}`;
      await this.repository.update(hunt.id, { failures: turn.failures, problem });
    }
  }

  private async queueIfBehind(hunt: LiveHunt): Promise<void> {
    if ((await this.repository.backlog(hunt.id, 1)).length > 0) await this.queueTurn(hunt);
  }

  private queueTurn({ id, account_id }: LiveHunt): Promise<void> {
    return this.platform.database.transaction(async () => {
      if (await this.repository.markQueued(id))
        await this.platform.queue.add(HUNT, { huntId: id, queuedAt: now() }, laneOf(account_id));
    });
  }
}
