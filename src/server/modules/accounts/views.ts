import type { ManagedAccount } from '../../../contract/schemas/admin';
import type { Actor } from '../../platform/actor';
import { now } from '../../platform/time';
import type { Account } from './repository';

export const isActive = ({ is_disabled, ends_at }: Account): boolean =>
  !is_disabled && (!ends_at || ends_at > now());

export const toActor = ({ id, email, role }: Account): Actor => ({ id, email, role });

export const toManagedAccount = (account: Account): ManagedAccount => ({
  id: account.id,
  email: account.email,
  account_name: account.name,
  role: account.role,
  is_disabled: Boolean(account.is_disabled),
  subscription_valid_until: account.ends_at,
  last_login: account.last_login_at,
  created: account.created_at,
});
