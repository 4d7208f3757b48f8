export { AccountCard, ApiKeyCard } from './components/AccountCards';
export { SignInForm } from './components/SignInForm';
export * from './selectors';
export { authReducer, linkRequested, signedIn, signedOut } from './slice';
export type { Account } from './types';
export { accountSaga, authSaga, loadAccount } from './sagas';
