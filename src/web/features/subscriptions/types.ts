import type { Loadable } from '../../lib/loadable';

export interface Subscription {
  hash: string;
  created: string | null;
  fileExists: boolean;
  subscriptionType: 'arrival' | 'change';
}

export interface SubscriptionsState {
  list: Loadable<Subscription[]>;
  /** The text in the box. It stays until the server has taken it, so that a typo can be mended. */
  draft: string;
  /** Hashes whose subscription is being made or deleted. */
  pendingHashes: string[];
  clearAll: 'closed' | 'confirming' | 'working';
}
