import { Refusal } from '../errors';
import * as parse from './parsers';
import type { SettingsReader } from './reader';

const LOOPBACK_HOSTS = ['localhost', '127.0.0.1', '[::1]'];

export interface SingleSignOnSettings {
  issuer: string;
  clientId: string;
  /** A public client has none. */
  clientSecret: string | undefined;
  /** The provider's name, for the button. */
  name: string;
}

// Over plain HTTP, anyone on the way could answer in the provider's place.
const issuerUrl: parse.Parser<string> = (value) =>
  LOOPBACK_HOSTS.includes(URL.parse(value)?.hostname ?? '') ? parse.webUrl(value) : parse.url('https')(value);

export function readSingleSignOn(reader: SettingsReader): SingleSignOnSettings | undefined {
  const issuer = reader.read('ASSAY_OIDC_ISSUER', issuerUrl);
  const clientId = reader.read('ASSAY_OIDC_CLIENT_ID', parse.text);
  const clientSecret = reader.read('ASSAY_OIDC_CLIENT_SECRET', parse.text);
  const name = reader.read('ASSAY_OIDC_NAME', parse.text) ?? 'single sign-on';
  if (issuer && clientId) return { issuer, clientId, clientSecret, name };
  if (!issuer && !clientId && !clientSecret) return undefined;
  throw new Refusal(`Single sign-on also needs ${issuer ? 'ASSAY_OIDC_CLIENT_ID' : 'ASSAY_OIDC_ISSUER'}.`);
}
