import { parseHash } from '../../../contract/hashes';
import { SUBSCRIPTION_LIST_LIMIT } from '../../../contract/limits';
import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { Subscription } from '../../../contract/schemas/subscriptions';
import type { Actor } from '../../platform/actor';
import { Refusal } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { now } from '../../platform/time';
import type { FileService } from '../files/service';
import type { SubscriptionRepository } from './repository';
import { knowsOf, NOT_TOLD, toldOf } from './told';

const refuseHash = (reason: string): Refusal => new Refusal(reason, 400, { hash: [reason] });

function requireHash(text: string): string {
  const hash = parseHash(text);
  if (!hash) throw refuseHash('Enter a valid MD5, SHA1 or SHA256 hash.');
  return hash.value;
}

export class SubscriptionService {
  constructor(
    private readonly repository: SubscriptionRepository,
    private readonly platform: Platform,
    private readonly files: FileService,
  ) {}

  subscribe(actor: Actor, text: string): Promise<void> {
    return this.platform.database.transaction(async () => {
      const hash = requireHash(text);
      const file = await this.files.find(actor, hash);
      const told = file ? toldOf(file, await this.files.tagsOf(file)) : NOT_TOLD;
      await this.repository.insert({ account_id: actor.id, hash, created_at: now(), ...told });

      // The dashboard reads the whole list in one call, and could never show or clear more.
      const { count } = await this.repository.listOwn(actor, { limit: 1, offset: 0 });
      if (count > SUBSCRIPTION_LIST_LIMIT) {
        throw refuseHash(`You have reached the limit of ${SUBSCRIPTION_LIST_LIMIT} subscriptions.`);
      }
    });
  }

  unsubscribe(actor: Actor, texts: string[]): Promise<void> {
    return this.repository.deleteOwn(actor, texts.map(requireHash));
  }

  async list(actor: Actor, page: PageQuery): Promise<Page<Subscription>> {
    const { results, count } = await this.repository.listOwn(actor, page);
    const files = await this.files.referredTo(actor, results);
    return {
      count,
      results: results.map((record) => {
        const exists = knowsOf(record, files.get(record.file_id));
        return {
          hash: record.hash,
          created: record.created_at,
          file_exists: exists,
          subscription_type: exists ? 'change' : 'arrival',
        };
      }),
    };
  }
}
