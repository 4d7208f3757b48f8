import { Done } from '../../../contract/schemas/common';
import { LookupRequest, LookupResults } from '../../../contract/schemas/lookup';
import type { Api } from '../../platform/http/api';
import { toRow } from '../files/views';
import type { SubscriptionService } from '../subscriptions/service';
import { hashesIn, type LookupService } from './service';
import { acceptTextFiles } from './textBody';

export function lookupRoutes(
  api: Api,
  { lookup, subscriptions }: { lookup: LookupService; subscriptions: SubscriptionService },
): void {
  acceptTextFiles(api);

  api.post('/dashboard/lookup/', {
    schema: {
      summary: 'Look up every hash in a text, in the order found; the body may also be a text file',
      'x-access': 'viewer',
      body: LookupRequest,
      response: { 200: LookupResults },
    },
    handler: async ({ actor, body }) => {
      const found = await lookup.lookUp(actor, body.text);
      return {
        results: found.map(({ file, ...rest }) => ({ ...rest, file: file ? toRow(actor, file) : null })),
      };
    },
  });

  api.post('/dashboard/lookup/subscribe/', {
    schema: {
      summary: 'Subscribe to every hash in a text, or to none if that would pass the limit',
      'x-access': 'viewer',
      body: LookupRequest,
      response: { 200: Done },
    },
    handler: async ({ actor, body }) => {
      await subscriptions.subscribeAll(actor, hashesIn(body.text));
      return { detail: 'Subscribed.' };
    },
  });
}
