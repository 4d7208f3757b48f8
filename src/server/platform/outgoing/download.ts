import { isIP, type LookupFunction } from 'node:net';
import type { Dispatcher } from 'undici';
import { receive, tooLarge, type ReceivedFile } from '../blobs/receive';
import { codeOf, isDiskFull, messageOf, Refusal } from '../errors';
import { VERSION } from '../installation';
import type { ProxySettings } from '../settings/settings';
import { MINUTE } from '../time';
import type { AddressGuard } from './addressGuard';

const MAX_REDIRECTS = 5;
const TIME_LIMIT_MS = 5 * MINUTE;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface DownloadOptions {
  proxy: ProxySettings;
  maxBytes: number;
  /** Required for a user's URL. An operator's own, from the command line, may go anywhere. */
  guard: AddressGuard | null;
  signal?: AbortSignal;
  timeLimitMs?: number;
}

export interface Download extends ReceivedFile {
  /** After the redirects. */
  url: URL;
  contentDisposition: string | undefined;
}

export function parseWebUrl(text: string, base?: URL): URL {
  const url = URL.parse(text, base?.href);
  if (!url) throw new Refusal('Must be a valid URL');
  if (!['http:', 'https:'].includes(url.protocol))
    throw new Refusal('Only http and https URLs can be fetched.');
  return url;
}

export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, '');

// The socket gets its addresses from the guard, so a name cannot answer one way for the check and another for the connection.
const guardedLookup =
  (guard: AddressGuard): LookupFunction =>
  (hostname, _options, callback) =>
    void guard.resolve(hostname).then(
      (addresses) => callback(null, addresses),
      (error: Error) => callback(error, []),
    );

/** Checks what the socket's lookup never sees: a literal address, and a name that goes to a proxy. */
async function checkHost(host: string, { guard, proxy }: DownloadOptions): Promise<void> {
  if (isIP(host) || proxy.httpProxy || proxy.httpsProxy) await guard?.checkIfKnown(host);
}

async function follow(
  start: URL,
  path: string,
  dispatcher: Dispatcher,
  options: DownloadOptions,
): Promise<Download> {
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    await checkHost(hostOf(url), options);
    const { statusCode, headers, body } = await dispatcher.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: 'GET',
      headers: { 'user-agent': `Assay/${VERSION}`, accept: '*/*', 'accept-encoding': 'identity' },
      signal: options.signal,
    });
    // A body that we leave unread fails when its connection ends, and that is no news.
    body.on('error', () => {});
    const header = (name: string): string | undefined => [headers[name]].flat()[0];
    const location = header('location');
    if (REDIRECTS.includes(statusCode) && location) {
      body.destroy();
      url = parseWebUrl(location, url);
      continue;
    }
    if (statusCode !== 200) throw new Refusal(`${url.host} answered with status ${statusCode}.`);
    if (Number(header('content-length')) > options.maxBytes) throw tooLarge(options.maxBytes);
    return {
      ...(await receive(body, path, options.maxBytes)),
      url,
      contentDisposition: header('content-disposition'),
    };
  }
  throw new Refusal(`The URL redirects more than ${MAX_REDIRECTS} times.`);
}

/** Saves what is at a URL to a new file. Whatever goes wrong on the other side is a `Refusal` that says what. */
export async function download(url: URL, path: string, options: DownloadOptions): Promise<Download> {
  const { guard, proxy, timeLimitMs = TIME_LIMIT_MS } = options;
  // Loaded on demand: most servers rarely fetch, and the library is large.
  const { EnvHttpProxyAgent } = await import('undici');
  const dispatcher = new EnvHttpProxyAgent({
    ...proxy,
    // Proxies commonly refuse a tunnel to port 80.
    proxyTunnel: false,
    connect: { autoSelectFamily: true, ...(guard && { lookup: guardedLookup(guard) }) },
  });
  const timeout = AbortSignal.timeout(timeLimitMs);
  const signal = AbortSignal.any([timeout, ...(options.signal ? [options.signal] : [])]);
  try {
    return await follow(url, path, dispatcher, { ...options, signal });
  } catch (error) {
    if (error instanceof Refusal || isDiskFull(error)) throw error;
    if (timeout.aborted)
      throw new Refusal(`The download took longer than the limit of ${timeLimitMs / MINUTE} minutes.`);
    const reason = codeOf(error) === 'ENOTFOUND' ? 'the host name was not found' : messageOf(error);
    throw new Refusal(`Could not fetch from ${url.host}: ${reason}.`);
  } finally {
    await dispatcher.destroy();
  }
}
