import type { Platform } from '../../platform/platform';
import { counted, withVisibleMarks } from '../../platform/text';
import type { AccountService } from '../accounts/service';
import type { Inbox } from '../events/inbox';
import type { Hit } from './matchRepository';
import type { HuntRecord } from './repository';

/** Tells a live hunt's owner what it found, in the transaction that stores it. */
export class HuntNotices {
  constructor(
    private readonly platform: Platform,
    private readonly accounts: AccountService,
    private readonly inbox: Inbox,
  ) {}

  /** Files that arrive together share a mail. */
  async matched(hunt: HuntRecord, hits: Hit[]): Promise<void> {
    const [first, second] = hits;
    if (!first) return;
    for (const { file } of hits)
      await this.inbox.add({ account_id: hunt.account_id, kind: 'hunt', file_id: file.id, hunt_id: hunt.id });

    const found = counted(hits.length, 'new file');
    await this.mail(hunt, `matched ${second ? found : first.file.name}`, [
      `Your hunt matched ${found}.`,
      ...hits.map((hit) => this.describe(hit)),
    ]);
  }

  switchedOff(hunt: HuntRecord, reason: string): Promise<void> {
    return this.mail(hunt, 'was switched off', ['Your hunt no longer looks at new files.', reason]);
  }

  private describe({ file, rules }: Hit): string {
    return [
      `File:     ${file.name}`,
      `SHA-256:  ${file.sha256}`,
      `Rules:    ${rules.join(', ')}`,
      `${this.platform.settings.dashboardUrl}/files/${file.sha1}`,
    ]
      .map(withVisibleMarks)
      .join('\n');
  }

  private async mail(hunt: HuntRecord, news: string, paragraphs: string[]): Promise<void> {
    const { mailer, settings } = this.platform;
    await mailer.send({
      to: (await this.accounts.get(hunt.account_id)).email,
      subject: `Hunt "${hunt.name}" ${news}`,
      text: [...paragraphs, `The hunt: ${settings.dashboardUrl}/hunts/${hunt.id}`].join('\n\n'),
    });
  }
}
