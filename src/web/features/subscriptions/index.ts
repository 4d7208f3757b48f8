export * from './selectors';
export { subscribeRequested, subscriptionsReducer, unsubscribeRequested } from './slice';
