import type { Platform } from '../../platform/platform';
import type { AccountService } from '../accounts/service';
import { isActive } from '../accounts/views';
import type { Inbox } from '../events/inbox';
import type { FileService } from '../files/service';
import { describeVerdict, verdictWord } from '../files/verdictText';
import { isScanned, type Viewer } from '../files/visibility';
import type { ScanService } from '../scans/service';
import type { SubscriptionRecord, SubscriptionRepository } from './repository';
import { knowsOf, toldOf } from './told';

const NEWS = {
  arrival: { subject: 'File arrived', opening: 'A file that you were waiting for has arrived.' },
  change: {
    subject: 'File changed',
    opening: 'The verdict, score or tags of a file that you follow have changed.',
  },
};

export class SubscriptionNotices {
  constructor(
    private readonly repository: SubscriptionRepository,
    private readonly platform: Platform,
    private readonly accounts: AccountService,
    private readonly files: FileService,
    private readonly scans: ScanService,
    private readonly inbox: Inbox,
  ) {}

  /** Tells each subscriber who may see the file what is new to them: once, however many of its hashes they follow. */
  async tellOf(fileId: number): Promise<void> {
    const subscriptions = await this.repository.toFile(fileId);
    for (const id of new Set(subscriptions.map(({ account_id }) => account_id))) {
      await this.tell(
        { id },
        fileId,
        subscriptions.filter(({ account_id }) => account_id === id),
      );
    }
  }

  private async tell(owner: Viewer, fileId: number, subscriptions: SubscriptionRecord[]): Promise<void> {
    const file = await this.files.findById(owner, fileId);
    if (!file || !isScanned(file)) return;
    const told = toldOf(file, await this.files.tagsOf(file));
    const isArrival = subscriptions.some((subscription) => !knowsOf(subscription, file));
    if (!isArrival && subscriptions.every(({ told_state }) => told_state === told.told_state)) return;

    await this.repository.markTold(
      owner,
      subscriptions.map(({ hash }) => hash),
      told,
    );
    const account = await this.accounts.get(owner.id);
    if (!isActive(account)) return;

    const kind = isArrival ? 'arrival' : 'change';
    await this.inbox.add({ account_id: owner.id, kind, file_id: fileId });
    const { dashboardUrl } = this.platform.settings;
    const { subject, opening } = NEWS[kind];
    await this.platform.mailer.send({
      to: account.email,
      subject: `${subject}, ${verdictWord(file)}: ${file.name}`,
      text: [
        opening,
        describeVerdict(file, await this.scans.resultsOf(file), dashboardUrl),
        `You subscribed to ${subscriptions.map(({ hash }) => hash).join(' and ')}. To stop these mails: ${dashboardUrl}/subscriptions`,
      ].join('\n\n'),
    });
  }
}
