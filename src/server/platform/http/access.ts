import rateLimit from '@fastify/rate-limit';
import type { FastifyRequest } from 'fastify';
import { hasRole } from '../../../contract/roles';
import type { Actor } from '../actor';
import { Refusal, TooManyRequests } from '../errors';
import { MINUTE } from '../time';
import type { Api } from './api';

export interface AccessOptions {
  authenticate: (token: string) => Promise<Actor | undefined>;
  /** Requests a minute for one account; 0 is no limit. */
  rateLimit: number;
}

/** `X-Apikey` is where VirusTotal's clients put it. */
export const tokenOf = ({ headers }: FastifyRequest): string | undefined =>
  /^(?:Token|Bearer) +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? headers['x-apikey']?.toString();

/** Holds every route of `api` to its `x-access`, before any of the body is read. A route without one stops the start. */
export async function enforceAccess(api: Api, options: AccessOptions): Promise<void> {
  await api.register(rateLimit, { global: false });
  const countRequest = api.createRateLimit({
    max: options.rateLimit,
    timeWindow: MINUTE,
    keyGenerator: ({ actor }) => actor.id,
  });

  api.addHook('onRoute', ({ url, schema }) => {
    if (!schema?.['x-access']) throw new Error(`The route ${url} has no x-access in its schema.`);
  });

  api.decorateRequest('actor');
  api.addHook('onRequest', async (request, reply) => {
    // Answers are one account's view of confidential data.
    reply.header('cache-control', 'no-store');
    const access = request.routeOptions.schema?.['x-access'] ?? 'admin';
    if (access === 'public') return;

    const token = tokenOf(request);
    const actor = token && (await options.authenticate(token));
    if (!actor) throw new Refusal('Sign in, or send a valid API key as "Authorization: Token KEY".', 401);
    request.actor = { ...actor, address: request.ip };

    const usage = options.rateLimit > 0 ? await countRequest(request) : undefined;
    if (usage && !usage.isAllowed && usage.isExceeded) {
      throw new TooManyRequests(`${options.rateLimit} requests a minute`, usage.ttlInSeconds);
    }
    if (!hasRole(actor.role, access)) throw new Refusal(`This needs the ${access} role.`, 403);
  });
}
