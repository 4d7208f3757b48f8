import type { Role } from '../../../src/contract/roles';
import type { Assay } from '../../support/assay';
import type { Client } from '../../support/client';

export interface SampleFile {
  sha1: string;
  job_uuid: string;
}

/** What one route allows, and how to call it well. `{hash}` in a path is filled in. */
export interface Rule {
  /** The least role. */
  role: Role | 'public';
  /** What the path names is its maker's alone: others get this status, administrators too. */
  othersGet?: 403 | 404;
  /** Makes what the path names, and returns the path's parameters, or a whole `url`. */
  make?: (owner: Client, file: SampleFile, assay: Assay) => Promise<Record<string, unknown>>;
  query?: (hash: string) => string;
  body?: (hash: string, made: Record<string, unknown>) => unknown;
  /** Of a good call, where that is not 200. */
  status?: number;
  /** Calling it with a private file's hash tells others on purpose. */
  discloses?: boolean;
}

export interface Call {
  method: string;
  url: string;
  body?: unknown;
  headers?: Record<string, string>;
}

/** The OpenAPI document's operations, by names such as `GET /dashboard/search/`. */
export async function documentedRoutes(assay: Assay) {
  const { paths } = await assay.nobody.ok('GET', '/openapi.json');
  return new Map(
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [
        `${method.toUpperCase()} ${path.replace('/api/v3', '')}`,
        { method: method.toUpperCase(), path, operation },
      ]),
    ),
  );
}

export function callOf({ method, path }, rule: Rule, hash: string, made = {}): Call {
  const values = { hash, ...made };
  const filled = path.replace(/{(\w+)}/g, (_all, name) => values[name]);
  const url = values.url ?? (rule.query ? `${filled}?${rule.query(hash)}` : filled);
  return { method, url, body: rule.body?.(hash, made) };
}

/** Unlike `Client.send` it takes any path, and does not wait for the end of an event stream. */
export async function perform(caller: Client, { method, url, body, headers }: Call) {
  const isJson = body !== undefined && !(body instanceof FormData) && !Buffer.isBuffer(body);
  const response = await fetch(new URL(url, caller.url), {
    method,
    headers: {
      ...(caller.token && { authorization: `Token ${caller.token}` }),
      ...(isJson && { 'content-type': 'application/json' }),
      ...headers,
    },
    body: isJson ? JSON.stringify(body) : body,
    redirect: 'manual',
  });
  const type = response.headers.get('content-type') ?? '';
  if (!/event-stream|zip|octet-stream/.test(type))
    return { status: response.status, type, text: await response.text() };
  await response.body.cancel();
  return { status: response.status, type, text: '' };
}
