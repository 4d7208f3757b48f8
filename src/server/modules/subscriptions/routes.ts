import { Done, HashParams, Page, PageQuery } from '../../../contract/schemas/common';
import { SubscribeRequest, Subscription, UnsubscribeRequest } from '../../../contract/schemas/subscriptions';
import type { Api } from '../../platform/http/api';
import type { SubscriptionService } from './service';

const PATH = '/dashboard/subscribed/hashes/';

export function subscriptionRoutes(
  api: Api,
  { subscriptions }: { subscriptions: SubscriptionService },
): void {
  api.get(PATH, {
    schema: {
      summary: 'Your subscriptions',
      'x-access': 'viewer',
      querystring: PageQuery,
      response: { 200: Page(Subscription) },
    },
    handler: ({ actor, query }) => subscriptions.list(actor, query),
  });

  api.post(PATH, {
    schema: {
      summary: 'Be told when a file arrives or changes',
      'x-access': 'viewer',
      body: SubscribeRequest,
      response: { 200: Done },
    },
    handler: async ({ actor, body }) => {
      await subscriptions.subscribe(actor, body.hash);
      return { detail: 'Subscribed.' };
    },
  });

  api.delete(PATH, {
    schema: {
      summary: 'End several subscriptions',
      'x-access': 'viewer',
      body: UnsubscribeRequest,
      response: { 200: Done },
    },
    handler: async ({ actor, body }) => {
      await subscriptions.unsubscribe(actor, body.hashes);
      return { detail: 'Unsubscribed.' };
    },
  });

  api.delete(`${PATH}:hash/`, {
    schema: {
      summary: 'End one subscription',
      'x-access': 'viewer',
      params: HashParams,
      response: { 200: Done },
    },
    handler: async ({ actor, params }) => {
      await subscriptions.unsubscribe(actor, [params.hash]);
      return { detail: 'Unsubscribed.' };
    },
  });
}
