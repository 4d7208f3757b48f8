import { parseHash, type Hash } from '../../../contract/hashes';
import { SUBSCRIPTION_LIST_LIMIT } from '../../../contract/limits';
import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { Subscription } from '../../../contract/schemas/subscriptions';
import type { Actor } from '../../platform/actor';
import { Refusal } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { now } from '../../platform/time';
import type { FileService } from '../files/service';
import type { SubscriptionRecord, SubscriptionRepository } from './repository';
import { knowsOf, NOT_TOLD, toldOf } from './told';

const refuseHash = (reason: string): Refusal => new Refusal(reason, 400, { hash: [reason] });

// Well under either database's limit on parameters.
const BATCH = 1000;

function requireHash(text: string): Hash {
  const hash = parseHash(text);
  if (!hash) throw refuseHash('Enter a valid MD5, SHA1 or SHA256 hash.');
  return hash;
}

export class SubscriptionService {
  constructor(
    private readonly repository: SubscriptionRepository,
    private readonly platform: Platform,
    private readonly files: FileService,
  ) {}

  subscribe(actor: Actor, text: string): Promise<void> {
    return this.subscribeAll(actor, [requireHash(text)]);
  }

  /** To all of them, or to none. */
  subscribeAll(actor: Actor, hashes: Hash[]): Promise<void> {
    return this.platform.database.transaction(async () => {
      const files = await this.files.findAll(actor, hashes);
      const records: SubscriptionRecord[] = [];
      for (const { value: hash } of hashes) {
        const file = files.get(hash);
        const told = file ? toldOf(file, await this.files.tagsOf(file)) : NOT_TOLD;
        records.push({ account_id: actor.id, hash, created_at: now(), ...told });
      }
      while (records.length > 0) await this.repository.insert(records.splice(0, BATCH));

      // The dashboard reads the whole list in one call, and could never show or clear more.
      const { count } = await this.repository.listOwn(actor, { limit: 1, offset: 0 });
      if (count > SUBSCRIPTION_LIST_LIMIT) {
        throw refuseHash(`This would pass the limit of ${SUBSCRIPTION_LIST_LIMIT} subscriptions.`);
      }
    });
  }

  unsubscribe(actor: Actor, texts: string[]): Promise<void> {
    return this.repository.deleteOwn(
      actor,
      texts.map((text) => requireHash(text).value),
    );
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
