import type { TypeBoxTypeProvider } from '@fastify/type-provider-typebox';
import { fastify, LogController, type FastifyBaseLogger } from 'fastify';
import { randomBytes } from 'node:crypto';
import { MAX_JSON_BODY_BYTES, MIB } from '../../../contract/limits';
import type { Settings } from '../settings/settings';
import { MINUTE } from '../time';
import type { Api } from './api';
import { rewriteUrl } from './dashboard';
import { answerWithError } from './errorHandler';
import { parseQuery } from './input';

/** Fastify with our limits, errors and request log, and no routes yet. */
export function createServer({ trustProxy }: Settings, log: FastifyBaseLogger): Api {
  const app = fastify({
    loggerInstance: log,
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomBytes(6).toString('hex'),
    trustProxy,
    bodyLimit: MAX_JSON_BODY_BYTES,
    // A search for too many hashes must reach the route that names the limit.
    http: { maxHeaderSize: MIB },
    // An upload may take as long as it needs, but not stall.
    connectionTimeout: 5 * MINUTE,
    forceCloseConnections: 'idle',
    rewriteUrl: ({ url }) => rewriteUrl(url ?? '/'),
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 500, querystringParser: parseQuery },
    frameworkErrors: answerWithError,
  }).withTypeProvider<TypeBoxTypeProvider>();

  app.setErrorHandler(answerWithError);
  app.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    // The route's pattern and never the URL, which can hold a token or a private file's hash.
    const entry = {
      method: request.method,
      route: request.routeOptions.url,
      status,
      ms: Math.round(elapsedTime),
    };
    request.log[status >= 400 && status !== 404 ? 'info' : 'debug'](entry, 'request');
    done();
  });
  return app;
}
