import type { OutsideLink } from '../../../contract/config';

/** config.json with its defaults filled in and every address made absolute. */
export interface AppConfig {
  /** With its version and no trailing slash: `https://assay.example.org/api/v3`. */
  apiBase: string;
  supportEmail: string | null;
  archivePassword: string;
  termsUrl: string | null;
  privacyUrl: string | null;
  reportIssueUrl: string | null;
  metricsUrl: string | null;
  /** `accept` holds extensions (`.exe`) and media types (`image/*`); empty accepts anything. */
  upload: { accept: string[]; minBytes?: number; maxBytes?: number };
  signIn: { mail: boolean; singleSignOn: string | null; singleSignOnUrl?: string };
  outsideLinks: OutsideLink[];
  features: string[];
}

export type ConfigState =
  | { status: 'loading' }
  | { status: 'loaded'; data: AppConfig }
  | { status: 'failed'; message: string; reason: string };
