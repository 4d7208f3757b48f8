import { createSelector } from 'reselect';
import type { RootState } from '../../app/rootState';
import { dataOf, type Loadable } from '../../lib/loadable';
import { normalizeHash } from '../../lib/paths';
import type { Subscription, SubscriptionsState } from './types';

export const selectSubscriptions = (state: RootState): Loadable<Subscription[]> => state.subscriptions.list;
export const selectHashDraft = (state: RootState): string => state.subscriptions.draft;

export const selectClearAllStep = (state: RootState): SubscriptionsState['clearAll'] =>
  state.subscriptions.clearAll;

export const selectIsChangePending = (state: RootState, hash: string): boolean =>
  state.subscriptions.pendingHashes.includes(normalizeHash(hash));

const selectSubscriptionsByHash = createSelector(
  [selectSubscriptions],
  (list) => new Map(dataOf(list)?.map((item) => [normalizeHash(item.hash), item])),
);

/** A file may have been subscribed to by any of its hashes, so pass them all. */
export const selectSubscriptionTo = (state: RootState, hashes: (string | null)[]): Subscription | undefined =>
  hashes.map((hash) => selectSubscriptionsByHash(state).get(normalizeHash(hash ?? ''))).find(Boolean);
