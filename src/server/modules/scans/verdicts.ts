import type { ScanReport } from '../../scanning';
import type { PasswordRepository } from '../contents/passwords';
import type { ContentsRepository, Holder } from '../contents/repository';
import { EVERYONE, type Viewer } from '../files/visibility';
import { concealContents } from './concealment';
import type { ScanNotices } from './notices';
import { outcomeOf } from './outcome';
import type { ScanRepository } from './repository';

/** What holds for every file of one scan. */
export interface Scope {
  /** Whose passwords it may use, and who gets to see the members: everyone, or one account. */
  audience: Viewer;
  /** Grows by the uploads that hold a file whose verdict has changed. */
  outdated: Holder[];
}

/** Stores one file's verdict, be it the file that was asked for or a member of it. */
export class VerdictStore {
  constructor(
    private readonly repository: ScanRepository,
    private readonly contents: ContentsRepository,
    private readonly passwords: PasswordRepository,
    private readonly notices: ScanNotices,
  ) {}

  /** Needs a transaction. */
  async save(fileId: number, report: ScanReport, { audience, outdated }: Scope): Promise<void> {
    await this.repository.lockFile(fileId);
    if (report.passwords.length > 0) await this.passwords.save(audience, fileId, report.passwords);
    const shown = (await this.isSecretToSome(fileId, report, audience)) ? concealContents(report) : report;

    const earlierStatus = await this.repository.statusOf(fileId);
    const outcome = outcomeOf(fileId, shown, earlierStatus ? await this.repository.resultsOf(fileId) : []);
    await this.repository.saveOutcome(fileId, outcome);
    await this.notices.verdictStored(fileId);
    if (earlierStatus && earlierStatus !== outcome.verdict.status) {
      for (const holder of await this.contents.holdersOf(fileId)) outdated.push(holder);
    }
  }

  private async isSecretToSome(
    fileId: number,
    { passwords }: ScanReport,
    audience: Viewer,
  ): Promise<boolean> {
    if (passwords.length === 0) return false;
    const shared = await this.passwords.knownTo(EVERYONE, fileId);
    return (
      passwords.some((password) => !shared.includes(password)) &&
      this.contents.hasOtherAudience(audience, fileId)
    );
  }
}
