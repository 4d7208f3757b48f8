import { Type, type Static } from '@sinclair/typebox';
import { MAX_EMAIL_LENGTH } from '../limits';
import { ROLES } from '../roles';
import { Nullable, OneOf, Time } from './common';

export const Email = Type.String({ minLength: 1, maxLength: MAX_EMAIL_LENGTH });

export const LinkRequest = Type.Object({ email: Email });
export type LinkRequest = Static<typeof LinkRequest>;

export const TokenRequest = Type.Object({ email: Email, token: Type.String() });
export type TokenRequest = Static<typeof TokenRequest>;

export const SessionToken = Type.Object({ token: Type.String() });
export type SessionToken = Static<typeof SessionToken>;

export const AccountSettings = Type.Object({
  account_name: Nullable(Type.String()),
  email: Type.String(),
  subscription_valid_until: Nullable(Time),
  last_login: Nullable(Time),
  api_key: Nullable(Type.String()),
  role: Type.Optional(OneOf(ROLES)),
});
export type AccountSettings = Static<typeof AccountSettings>;

export const ApiKey = Type.Object({ api_key: Type.String() });
export type ApiKey = Static<typeof ApiKey>;
