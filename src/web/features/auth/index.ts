export * from './selectors';
export { authReducer, linkRequested, signedIn, signedOut } from './slice';
export type { Account } from './types';
