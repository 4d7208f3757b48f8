import type { Role } from '../../../contract/roles';
import type { FieldErrors, Loadable } from '../../lib/loadable';

export interface Account {
  accountName: string | null;
  email: string;
  subscriptionValidUntil: string | null;
  lastLogin: string | null;
  apiKey: string | null;
  role: Role | null;
}

export type SignInFlow =
  { step: 'form'; fieldErrors?: FieldErrors } | { step: 'sendingLink' } | { step: 'exchangingToken' };

export interface AuthState {
  isSignedIn: boolean;
  signIn: SignInFlow;
  account: Loadable<Account>;
}
