import { AccountSettings, ApiKey } from '../../../contract/schemas/auth';
import type { Api } from '../../platform/http/api';
import type { AccountService } from './service';

interface Needs {
  accounts: AccountService;
}

export function settingsRoutes(api: Api, { accounts }: Needs): void {
  api.get('/dashboard/settings/', {
    schema: {
      summary: 'Your account and its API key',
      'x-access': 'viewer',
      response: { 200: AccountSettings },
    },
    handler: ({ actor }) => accounts.settings(actor),
  });
}

export function keyRoutes(api: Api, { accounts }: Needs): void {
  api.post('/dashboard/settings/key/', {
    schema: {
      summary: 'Replace your API key; the old one stops working',
      'x-access': 'viewer',
      response: { 200: ApiKey },
    },
    handler: async ({ actor }) => ({ api_key: await accounts.renewKey(actor) }),
  });
}
