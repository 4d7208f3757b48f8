import { hasRole } from '../../../contract/roles';
import { Refusal } from '../../platform/errors';
import { SECOND } from '../../platform/time';
import { EngineFailure } from '../../scanning/failure';
import type { Hunter } from '../../scanning/hunter';
import { externalsOf } from '../../scanning/yara/externals';
import type { Account } from '../accounts/repository';
import type { AccountService } from '../accounts/service';
import { isActive } from '../accounts/views';
import type { SampleStore } from '../files/samples';
import type { VisibleFile } from '../files/visibility';
import { MAX_FAILURES } from './jobs';
import type { Hit } from './matchRepository';
import type { HuntRecord } from './repository';

const TURN_MS = SECOND;

/** What one turn got through: the first `hits.length + skipped` of its files. */
export interface Turn {
  hits: Hit[];
  skipped: number;
  /** Files in a row, up to the last of this turn, on which the rules did not finish. */
  failures: number;
  /** Why they did not, if that happened in this turn. */
  failure?: string;
}

export const stoppedBy = ({ failures, failure }: Turn): string | undefined =>
  failures >= MAX_FAILURES ? `The rules failed on ${MAX_FAILURES} files in a row. ${failure}` : undefined;

/** Runs a hunt's rules over files, for live and retro hunts alike. */
export class HuntMatcher {
  constructor(
    private readonly hunter: Hunter,
    private readonly accounts: AccountService,
    private readonly samples: SampleStore,
  ) {}

  /** Undefined when the account may no longer hunt. */
  async ownerOf(hunt: HuntRecord): Promise<Account | undefined> {
    const owner = await this.accounts.get(hunt.account_id);
    return isActive(owner) && hasRole(owner.role, 'analyst') ? owner : undefined;
  }

  /** `files` are as the hunt's owner sees them, so that the rules are given no name that the owner may not know. */
  async takeTurn(hunt: HuntRecord, files: VisibleFile[], failuresBefore: number): Promise<Turn> {
    const match = this.hunter.matcherFor(hunt.rules);
    const turn: Turn = { hits: [], skipped: 0, failures: failuresBefore };
    const deadline = Date.now() + TURN_MS;
    for (const file of files) {
      try {
        const externals = externalsOf(file, { mimeType: file.mime_type });
        turn.hits.push({
          file,
          rules: await this.samples.withLocalFile(file, (path) => match(path, externals)),
        });
        turn.failures = 0;
      } catch (error) {
        turn.skipped++;
        if (error instanceof EngineFailure)
          return { ...turn, failures: turn.failures + 1, failure: error.message };
        // A refusal says that the bytes are gone.
        if (!(error instanceof Refusal)) throw error;
      }
      if (Date.now() > deadline) break;
    }
    return turn;
  }

  interrupt(): Promise<void> {
    return this.hunter.interrupt();
  }
}
