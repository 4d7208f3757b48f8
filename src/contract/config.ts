/** What the dashboard can do beyond its core screens. A server lists those that it supports. */
export const FEATURES = [
  'account',
  'admin',
  'engines',
  'analysis',
  'notes',
  'similar',
  'lookup',
  'hunts',
  'events',
  'export',
  'more-modifiers',
] as const;
export type Feature = (typeof FEATURES)[number];

export const DEFAULT_ARCHIVE_PASSWORD = 'infected';

/** Why single sign-on ended at `/signin?sso=…` and not in a session. */
export type SingleSignOnFailure = 'failed' | 'unverified' | 'refused';

/** Another site's page for a file. `{md5}`, `{sha1}` and `{sha256}` in the URL stand for those hashes, `{hash}` for any. */
export interface OutsideLink {
  name: string;
  url: string;
}

/** `config.json`, which the dashboard reads at run time from beside its `index.html`. */
export interface DashboardConfig {
  /** The API's base, without `/api/v3`. Empty means the page's own origin. */
  apiUrl: string;
  apiVersion?: 2 | 3;
  supportEmail?: string;
  archivePassword?: string;
  termsUrl?: string;
  privacyUrl?: string;
  reportIssueUrl?: string;
  /** The base of `/metrics/latency` and `/metrics/availability`. Absent means `http://localhost:7077`, null means off. */
  metricsUrl?: string | null;
  upload?: { accept?: string | string[]; minBytes?: number; maxBytes?: number };
  /** `mail: false` says that the server cannot send links. `singleSignOn` is the provider's name, for its button, which leads to `singleSignOnUrl`. */
  signIn?: { mail?: boolean; singleSignOn?: string; singleSignOnUrl?: string };
  outsideLinks?: OutsideLink[];
  features?: string[];
}
