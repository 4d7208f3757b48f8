import fastifyStatic from '@fastify/static';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { notFound, Refusal, unlessMissing } from '../errors';
import { PACKAGE_ROOT } from '../installation';
import type { Api } from './api';

const WEB_ROOT = path.join(PACKAGE_ROOT, 'dist/web');
const NOT_A_PAGE = /^\/(api|assets)\//;

/** The public URL's path, without a trailing slash: empty unless a proxy serves Assay under a sub-path. */
export const basePathOf = (publicUrl: string): string => new URL(publicUrl).pathname.replace(/\/$/, '');

/** Lets `/api/v2` answer like `/api/v3`, and hands a page with a stray `%` to the dashboard before the router refuses it. */
export function rewriteUrl(url: string): string {
  if (NOT_A_PAGE.test(url)) return url.replace(/^\/api\/v2\//, '/api/v3/');
  return url.split('?')[0]?.includes('%') ? '/' : url;
}

/** Serves the built dashboard, with its page for every path that is not the server's own. */
export async function serveDashboard(app: Api, publicUrl: string): Promise<void> {
  await app.register(fastifyStatic, {
    root: WEB_ROOT,
    index: false,
    allowedPath: (file) => !file.endsWith('/') && !file.endsWith('.html'),
    cacheControl: false,
    suppressWarning: true,
  });
  app.addHook('onSend', (request, reply, _payload, done) => {
    // An asset's name holds the hash of its content.
    const isForever = request.url.startsWith('/assets/') && reply.statusCode < 400;
    if (!reply.hasHeader('cache-control')) {
      reply.header('cache-control', isForever ? 'public, max-age=31536000, immutable' : 'no-cache');
    }
    done();
  });

  app.setNotFoundHandler(async ({ method, url }, reply) => {
    if (NOT_A_PAGE.test(url) || !['GET', 'HEAD'].includes(method)) throw notFound('route');
    const page = await unlessMissing(readFile(path.join(WEB_ROOT, 'index.html'), 'utf8'));
    if (!page) throw new Refusal('The dashboard has not been built. Run "npm run build".', 404);
    return reply
      .type('text/html; charset=utf-8')
      .send(page.replace(/<base [^>]*>/, () => `<base href="${basePathOf(publicUrl)}/">`));
  });
}
