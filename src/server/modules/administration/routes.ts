import { Type } from '@sinclair/typebox';
import {
  AccountChanges,
  IdParams,
  Invitation,
  ManagedAccount,
  QueueState,
  SignInLink,
} from '../../../contract/schemas/admin';
import { Page, PageQuery } from '../../../contract/schemas/common';
import type { Api } from '../../platform/http/api';
import type { Platform } from '../../platform/platform';
import type { AccountService } from '../accounts/service';
import { toManagedAccount } from '../accounts/views';
import type { LinkService } from '../auth/links';

const ACCOUNTS = '/dashboard/admin/accounts/';

interface Needs {
  platform: Platform;
  accounts: AccountService;
  links: LinkService;
}

export function administrationRoutes(api: Api, { platform, accounts, links }: Needs): void {
  api.get(ACCOUNTS, {
    schema: {
      summary: 'All accounts, by address',
      'x-access': 'admin',
      querystring: PageQuery,
      response: { 200: Page(ManagedAccount) },
    },
    handler: ({ query }) => accounts.list(query),
  });

  api.post(ACCOUNTS, {
    schema: {
      summary: 'Make an account, and mail its owner a link if the server has mail',
      'x-access': 'admin',
      body: Invitation,
      response: { 200: ManagedAccount },
    },
    handler: async ({ actor, body }) => toManagedAccount(await links.invite(actor, body)),
  });

  api.patch(`${ACCOUNTS}:id/`, {
    schema: {
      summary: "Change an account's name, role or end date, or disable it",
      'x-access': 'admin',
      params: IdParams,
      body: AccountChanges,
      response: { 200: ManagedAccount },
    },
    handler: async ({ actor, params, body }) =>
      toManagedAccount(await accounts.change(actor, params.id, body)),
  });

  api.post(`${ACCOUNTS}:id/link/`, {
    schema: {
      summary: 'A sign-in link to hand over, on a server that has no mail',
      'x-access': 'admin',
      params: IdParams,
      response: { 200: SignInLink },
    },
    handler: async ({ actor, params }) => links.issueWithoutMail(actor, await accounts.get(params.id)),
  });

  api.get('/dashboard/admin/queue/', {
    schema: {
      summary: 'Background work that has not ended, by kind',
      'x-access': 'admin',
      response: { 200: Type.Object({ results: Type.Array(QueueState) }) },
    },
    handler: async () => ({ results: await platform.queue.state() }),
  });
}
