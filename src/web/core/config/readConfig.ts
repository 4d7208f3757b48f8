import { DEFAULT_ARCHIVE_PASSWORD, type OutsideLink } from '../../../contract/config';
import { isRecord } from '../../lib/keys';
import type { AppConfig } from './types';

const DEFAULT_METRICS_URL = 'http://localhost:7077';

/** Gives the setting's value, or undefined where it is absent or null; throws where it is of the wrong kind. */
const reader =
  <T>(expected: string, read: (value: unknown) => T | undefined) =>
  (name: string, value: unknown): T | undefined => {
    if (value == null) return undefined;
    const result = read(value);
    if (result === undefined)
      throw new Error(`${name} must be ${expected}, and is ${JSON.stringify(value)}.`);
    return result;
  };

const text = reader('a string', (value) => (typeof value === 'string' ? value : undefined));
const flag = reader('true or false', (value) => (typeof value === 'boolean' ? value : undefined));
const group = reader('an object', (value) => (isRecord(value) ? value : undefined));
const version = reader('2 or 3', (value) => [2, 3].find((known) => value === known || value === `${known}`));

const bytes = reader('a number of bytes', (value) =>
  /^\d+$/.test(JSON.stringify(value).replaceAll('"', '')) ? Number(value) : undefined,
);

const list = reader('a list of strings', (value) => {
  const items: unknown = typeof value === 'string' ? value.split(',') : value;
  if (!Array.isArray(items) || !items.every((item) => typeof item === 'string')) return undefined;
  return items.map((item) => item.trim().toLowerCase()).filter(Boolean);
});

const isOutsideLink = (item: unknown): item is OutsideLink =>
  isRecord(item) &&
  typeof item.name === 'string' &&
  typeof item.url === 'string' &&
  /^https?:\/\//i.test(item.url);

const links = reader('a list of links, each with a name and an http(s) url', (value) =>
  Array.isArray(value) && value.every(isOutsideLink) ? value : undefined,
);

function resolve(address: string, base: string): string | undefined {
  // `api.example.org` would resolve to a folder of the dashboard, where its writer meant a host.
  if (/^[\w-]+(\.[\w-]+){2,}(?:[:/]|$)/.test(address)) return undefined;
  try {
    const { protocol, href } = new URL(address || '.', base);
    return protocol === 'http:' || protocol === 'https:' ? href : undefined;
  } catch {
    return undefined;
  }
}

function parse(json: string): Record<string, unknown> {
  if (json.trimStart().startsWith('<')) throw new Error('The host answered with a web page instead.');
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch (error) {
    throw new Error(`It is not valid JSON. ${(error as Error).message}`, { cause: error });
  }
  if (!isRecord(parsed)) throw new Error('It must hold one JSON object.');
  return parsed;
}

/** `base` is the address of the folder that holds config.json. A mistake throws an error that names the setting. */
export function readConfig(json: string, base: string): AppConfig {
  const raw = parse(json);
  const address = reader('an http(s) address or a path', (value) =>
    typeof value === 'string' ? resolve(value.trim(), base) : undefined,
  );
  const link = (name: string): string | null =>
    raw[name] === '' ? null : (address(name, raw[name]) ?? null);
  const prefix = (name: string): string | undefined => address(name, raw[name])?.replace(/\/+$/, '');

  const apiUrl = prefix('apiUrl');
  if (apiUrl === undefined) throw new Error('apiUrl is missing. Use "" for the host of this page.');
  const [, apiRoot, versionInUrl] = /^(.*?)(?:\/api\/v([23]))?$/.exec(apiUrl) ?? [];
  const upload = group('upload', raw.upload) ?? {};
  const signIn = group('signIn', raw.signIn) ?? {};

  return {
    apiBase: `${apiRoot}/api/v${version('apiVersion', raw.apiVersion) ?? versionInUrl ?? 3}`,
    supportEmail: text('supportEmail', raw.supportEmail)?.trim() || null,
    archivePassword: text('archivePassword', raw.archivePassword) ?? DEFAULT_ARCHIVE_PASSWORD,
    termsUrl: link('termsUrl'),
    privacyUrl: link('privacyUrl'),
    reportIssueUrl: link('reportIssueUrl'),
    metricsUrl: raw.metricsUrl === null ? null : (prefix('metricsUrl') ?? DEFAULT_METRICS_URL),
    upload: {
      accept: list('upload.accept', upload.accept) ?? [],
      minBytes: bytes('upload.minBytes', upload.minBytes),
      maxBytes: bytes('upload.maxBytes', upload.maxBytes),
    },
    signIn: {
      mail: flag('signIn.mail', signIn.mail) ?? true,
      singleSignOn: text('signIn.singleSignOn', signIn.singleSignOn) || null,
      singleSignOnUrl: address('signIn.singleSignOnUrl', signIn.singleSignOnUrl),
    },
    outsideLinks: links('outsideLinks', raw.outsideLinks) ?? [],
    features: list('features', raw.features) ?? [],
  };
}
