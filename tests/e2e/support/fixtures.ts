import { join } from 'node:path';
import type { Role } from '../../../src/contract/roles';
import { Product } from '../../support/product';
import { Mailbox } from '../../support/smtp';
import { openAccounts, type Account } from './accounts';
import { test as base } from './browser';

interface Shared {
  mailbox: Mailbox;
  /** The built product with real mail, and pack.yar as a second engine. Its files outlive each test. */
  product: Product;
  accounts: Awaited<ReturnType<typeof openAccounts>>;
}

interface PerTest {
  /** `test.use({ role: 'admin' })` */
  role: Role;
  /** `test.use({ signedIn: false })` */
  signedIn: boolean;
  /** New for each test, and the one that `page` is signed in to. */
  account: Account;
}

export const test = base.extend<PerTest, Shared>({
  mailbox: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const mailbox = await Mailbox.start();
      await use(mailbox);
      await mailbox.stop();
    },
    { scope: 'worker' },
  ],
  product: [
    async ({ mailbox }, use) => {
      const product = await Product.start({
        ASSAY_SMTP_URL: mailbox.url,
        ASSAY_MAIL_FROM: 'assay@example.org',
        ASSAY_SUPPORT_EMAIL: 'soc@example.org',
        ASSAY_FETCH_ALLOW: '127.0.0.1/32',
      });
      try {
        await product.command('rules', 'add', 'canary', join(__dirname, 'pack.yar'));
        await use(product);
      } finally {
        await product.stop();
      }
    },
    { scope: 'worker' },
  ],
  accounts: [
    async ({ product }, use) => {
      const accounts = await openAccounts(product);
      await use(accounts);
      await accounts.close();
    },
    { scope: 'worker' },
  ],

  role: ['analyst', { option: true }],
  signedIn: [true, { option: true }],
  baseURL: ({ product }, use) => use(product.url),
  account: async ({ accounts, role }, use) => use(await accounts.add(role)),
  storageState: ({ product, account, signedIn }, use) => {
    const localStorage = signedIn ? [{ name: 'authToken', value: account.session }] : [];
    return use({ cookies: [], origins: [{ origin: product.url, localStorage }] });
  },
});
