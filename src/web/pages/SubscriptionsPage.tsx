import type { ReactElement } from 'react';
import { SubscribeBox, SubscriptionList } from '../features/subscriptions';
import { Page } from '../ui';

export default function SubscriptionsPage(): ReactElement {
  return (
    <Page
      title="Hash Subscriptions"
      description="Add hashes that are not in the database yet, and you will be notified when they arrive. For known files, you are notified of changes."
    >
      <SubscribeBox />
      <SubscriptionList />
    </Page>
  );
}
