import cors from '@fastify/cors';
import helmet from '@fastify/helmet';
import type { Settings } from '../settings/settings';
import type { Api } from './api';

/** The Content Security Policy and its companions, and which other origins may call the API. */
export async function setSecurityHeaders(app: Api, { publicUrl, corsOrigins }: Settings): Promise<void> {
  const isHttps = publicUrl.startsWith('https:');
  await app.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'none'"],
        scriptSrc: ["'self'"],
        styleSrc: ["'self'"],
        imgSrc: ["'self'"],
        // Download links name the public URL, also for a page that was opened under another name.
        connectSrc: ["'self'", new URL(publicUrl).origin],
        baseUri: ["'self'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    // On plain HTTP browsers ignore these, and complain in the console.
    strictTransportSecurity: isHttps && { includeSubDomains: false },
    crossOriginOpenerPolicy: isHttps,
    originAgentCluster: isHttps,
    xFrameOptions: { action: 'deny' },
  });
  if (corsOrigins.length > 0) {
    await app.register(cors, {
      origin: corsOrigins,
      methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
      exposedHeaders: ['retry-after'],
      maxAge: 3600,
    });
  }
}
