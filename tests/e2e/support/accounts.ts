import type { Role } from '../../../src/contract/roles';
import { COMMAND_LINE } from '../../../src/server/modules/audit/service';
import { createLogger } from '../../../src/server/platform/logger';
import { openPlatform } from '../../../src/server/platform/platform';
import { parseSettings } from '../../../src/server/platform/settings/settings';
import { closeServices, createServices } from '../../../src/server/services';
import { Client } from '../../support/client';
import type { Product } from '../../support/product';
import type { Sample } from './samples';

/** Calls the API with its key, to set a scene quickly. `session` is what a signed-in browser holds. */
export class Account extends Client {
  session = '';

  /** Uploads the sample, and gives it back once it has its verdict. */
  async submit(sample: Sample, fields = {}) {
    const { body } = await this.upload(sample.buffer, { name: sample.name, ...fields });
    await this.settled('uploads', body.job_uuid);
    return sample;
  }
}

/** Opens the product's store as a subcommand would, but once: starting a process for each account is slow. */
export async function openAccounts(product: Product) {
  const services = createServices(
    await openPlatform(parseSettings(product.env), createLogger('silent'), { create: false }),
  );
  let count = 0;
  return {
    async add(role: Role, email = `${role}${++count}@example.org`) {
      const record = await services.accounts.add(COMMAND_LINE, { email, role });
      const account = new Account(product.url, services.accounts.keyOf(record), email);
      const { link } = await services.links.create(email);
      const token = new URL(link).searchParams.get('token');
      account.session = await services.sessions.signIn({ email, token }, '127.0.0.1');
      return account;
    },
    close: () => closeServices(services),
  };
}
