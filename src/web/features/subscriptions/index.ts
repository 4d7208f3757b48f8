export { SubscribeBox } from './components/SubscribeBox';
export { SubscribeButton } from './components/SubscribeButton';
export { SubscriptionList } from './components/SubscriptionList';
export * from './selectors';
export { subscribeRequested, subscriptionsReducer, unsubscribeRequested } from './slice';
export { subscriptionsSaga } from './sagas';
