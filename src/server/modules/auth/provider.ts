import type { Configuration, CustomFetch } from 'openid-client';
import type { ProxySettings } from '../../platform/settings/settings';
import type { SingleSignOnSettings } from '../../platform/settings/singleSignOn';

const TIME_LIMIT_SECONDS = 15;

/** What ties the provider's answer to the browser that asked for it. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Identity {
  email: string;
  isVerified: boolean;
}

// Loaded on demand: many servers have no provider.
const loadClient = () => import('openid-client');

async function fetchThrough(proxy: ProxySettings): Promise<CustomFetch> {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const dispatcher = new EnvHttpProxyAgent(proxy);
  return (url, options) => fetch(url, { ...options, dispatcher });
}

/** An OpenID Connect provider, asked by the authorization code flow with PKCE. */
export class Provider {
  private configuration?: Configuration;

  constructor(
    private readonly settings: SingleSignOnSettings,
    private readonly proxy: ProxySettings,
    private readonly callbackUrl: string,
  ) {}

  async signInUrl({ state, nonce, verifier }: Challenge): Promise<string> {
    const client = await loadClient();
    return client.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: this.callbackUrl,
      scope: 'openid email',
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      state,
      nonce,
    }).href;
  }

  /** Who signed in, by the query that the provider sent the browser back with. */
  async identify(query: string, { state, nonce, verifier }: Challenge): Promise<Identity> {
    const client = await loadClient();
    const configuration = await this.discover();
    const tokens = await client.authorizationCodeGrant(configuration, new URL(query, this.callbackUrl), {
      pkceCodeVerifier: verifier,
      expectedState: state,
      expectedNonce: nonce,
      idTokenExpected: true,
    });
    const idToken = tokens.claims();
    const { email, email_verified, xms_edov } = idToken?.email
      ? idToken
      : await client.fetchUserInfo(configuration, tokens.access_token, idToken?.sub ?? '');
    // Microsoft Entra ID never sends the standard claim, only its own.
    const verified = email_verified ?? xms_edov;
    return {
      email: typeof email === 'string' ? email : '',
      isVerified: verified === true || verified === 'true',
    };
  }

  /** At first use, and again after a failure: the server must start while the provider is away. */
  private async discover(): Promise<Configuration> {
    const client = await loadClient();
    const { issuer, clientId, clientSecret } = this.settings;
    this.configuration ??= await client.discovery(new URL(issuer), clientId, clientSecret, undefined, {
      timeout: TIME_LIMIT_SECONDS,
      execute: new URL(issuer).protocol === 'http:' ? [client.allowInsecureRequests] : [],
      [client.customFetch]: await fetchThrough(this.proxy),
    });
    return this.configuration;
  }
}
