import type { TypeBoxTypeProvider } from '@fastify/type-provider-typebox';
import type { FastifyBaseLogger, FastifyInstance, RawServerDefault } from 'fastify';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Role } from '../../../contract/roles';
import type { Actor } from '../actor';

export const API_PREFIX = '/api/v3';

/** The least role that may call a route. */
export type Access = Role | 'public';

/** The app as route files see it: schemas give the handlers their types. */
export type Api = FastifyInstance<
  RawServerDefault,
  IncomingMessage,
  ServerResponse,
  FastifyBaseLogger,
  TypeBoxTypeProvider
>;

declare module 'fastify' {
  interface FastifySchema {
    /** Every route must say. It is enforced from here, and shown in the OpenAPI document. */
    'x-access'?: Access;
  }
  interface FastifyContextConfig {
    /** Schema for the OpenAPI document alone, such as a streamed body that the handler checks itself. */
    documentedAs?: FastifySchema;
  }
  interface FastifyRequest {
    /** Set on every route that is not public. */
    actor: Actor;
  }
}
