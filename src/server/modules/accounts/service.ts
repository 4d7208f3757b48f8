import type { AccountChanges, Invitation, ManagedAccount } from '../../../contract/schemas/admin';
import type { AccountSettings } from '../../../contract/schemas/auth';
import type { Page, PageQuery } from '../../../contract/schemas/common';
import type { Actor } from '../../platform/actor';
import { flag } from '../../platform/database/tables/columns';
import { requireEmail } from '../../platform/email';
import { badField, notFound, Refusal } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { hashToken, newToken } from '../../platform/secrets';
import { endOfDay, now } from '../../platform/time';
import type { AuditService, Doer } from '../audit/service';
import type { Account, AccountRepository } from './repository';
import { isActive, toManagedAccount } from './views';

const describeChanges = (changes: AccountChanges): string =>
  Object.entries(changes)
    .map(([field, value]) => `${field}: ${String(value)}`)
    .join(', ');

export class AccountService {
  constructor(
    private readonly repository: AccountRepository,
    private readonly platform: Platform,
    private readonly audit: AuditService,
  ) {}

  add(doer: Doer, { email, role = 'analyst', account_name, end_date }: Invitation): Promise<Account> {
    return this.platform.database.transaction(async () => {
      const account = await this.repository.insert({
        email: requireEmail('email', email),
        name: account_name?.trim() || null,
        role,
        ends_at: end_date && endOfDay(end_date),
        created_at: now(),
        ...this.keyColumns(newToken()),
      });
      if (!account) throw badField('email', 'There is an account with this address already');
      await this.audit.record(doer, 'account_added', account.email, describeChanges({ role }));
      return account;
    });
  }

  change(doer: Doer, id: number, changes: AccountChanges): Promise<Account> {
    return this.platform.database.transaction(async () => {
      const before = await this.get(id);
      const { account_name = before.name, role = before.role, is_disabled, end_date } = changes;
      const account = await this.repository.update(id, {
        name: account_name?.trim() || null,
        role,
        is_disabled: is_disabled === undefined ? before.is_disabled : flag(is_disabled),
        ends_at: end_date === undefined ? before.ends_at : end_date && endOfDay(end_date),
      });
      if (before.role === 'admin' && (await this.administrators()).length === 0) {
        throw new Refusal(`${before.email} is the only administrator. Make another one first.`, 409);
      }
      if (!isActive(account)) await this.repository.signOutEverywhere(account);
      await this.audit.record(doer, 'account_changed', account.email, describeChanges(changes));
      return account;
    });
  }

  async get(id: number): Promise<Account> {
    const account = await this.repository.find('id', id);
    if (!account) throw notFound('account');
    return account;
  }

  findByEmail(email: string): Promise<Account | undefined> {
    return this.repository.find('email', email);
  }

  findByKey(key: string): Promise<Account | undefined> {
    return this.repository.find('api_key_hash', hashToken(key));
  }

  async list(page: PageQuery): Promise<Page<ManagedAccount>> {
    const { results, count } = await this.repository.list(page);
    return { results: results.map(toManagedAccount), count };
  }

  /** Those who can sign in, oldest first. */
  async administrators(): Promise<Account[]> {
    return (await this.repository.administrators()).filter(isActive);
  }

  /** Makes the first administrator in a new store. Undefined when every administrator's account has ended. */
  firstAdministrator(doer: Doer): Promise<Account | undefined> {
    return this.platform.database.transaction(async () => {
      const all = await this.repository.administrators();
      if (all.length > 0) return all.find(isActive);
      return this.add(doer, { email: this.platform.settings.adminEmail, role: 'admin' });
    });
  }

  async settings({ id }: Actor): Promise<AccountSettings> {
    const account = await this.get(id);
    const { email, role, account_name, subscription_valid_until, last_login } = toManagedAccount(account);
    return { email, role, account_name, subscription_valid_until, last_login, api_key: this.keyOf(account) };
  }

  /** Null when the installation's secret key is no longer the one that it was sealed with. */
  keyOf(account: Account): string | null {
    return this.platform.secrets.unseal(account.api_key_sealed);
  }

  renewKey(actor: Actor): Promise<string> {
    return this.platform.database.transaction(async () => {
      const key = newToken();
      await this.repository.update(actor.id, this.keyColumns(key));
      await this.audit.record(actor, 'key_renewed', actor.email);
      return key;
    });
  }

  async noteSignIn({ id }: Account): Promise<void> {
    await this.repository.update(id, { last_login_at: now() });
  }

  // The hash finds the account; the sealed copy is for showing the key to its owner.
  private keyColumns(key: string): Pick<Account, 'api_key_hash' | 'api_key_sealed'> {
    return { api_key_hash: hashToken(key), api_key_sealed: this.platform.secrets.seal(key) };
  }
}
