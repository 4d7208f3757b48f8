import type { Account } from '../modules/accounts/repository';
import { requireEmail } from '../platform/email';
import { Refusal } from '../platform/errors';
import { COMMAND } from '../platform/installation';
import type { Services } from '../services';

/** The account that an argument names. */
export async function accountOf({ accounts }: Services, text: string): Promise<Account> {
  const email = requireEmail('email', text);
  const account = await accounts.findByEmail(email);
  if (!account) throw new Refusal(`There is no account ${email}. To make one: ${COMMAND} user add ${email}`);
  return account;
}
