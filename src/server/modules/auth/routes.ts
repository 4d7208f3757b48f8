import { LinkRequest, SessionToken, TokenRequest } from '../../../contract/schemas/auth';
import { Done } from '../../../contract/schemas/common';
import { tokenOf } from '../../platform/http/access';
import type { Api } from '../../platform/http/api';
import type { LinkService } from './links';
import type { SessionService } from './sessions';

interface Needs {
  links: LinkService;
  sessions: SessionService;
}

export function signInRoutes(api: Api, { links, sessions }: Needs): void {
  api.post('/dashboard/auth/email/', {
    schema: {
      summary: 'Ask for a sign-in link by mail',
      'x-access': 'public',
      body: LinkRequest,
      response: { 200: Done },
    },
    handler: async ({ body, ip }) => {
      await links.request(body.email, ip);
      return { detail: 'If this address may sign in, a link is on its way.' };
    },
  });

  api.post('/dashboard/auth/token/', {
    schema: {
      summary: "Exchange a link's token for a session",
      'x-access': 'public',
      body: TokenRequest,
      response: { 200: SessionToken },
    },
    handler: async ({ body, ip }) => ({ token: await sessions.signIn(body, ip) }),
  });
}

export function signOutRoutes(api: Api, { sessions }: Needs): void {
  api.post('/dashboard/auth/signout/', {
    schema: {
      summary: 'End the session that makes this call',
      'x-access': 'viewer',
      response: { 200: Done },
    },
    handler: async (request) => {
      await sessions.signOut(request.actor, tokenOf(request) ?? '');
      return { detail: 'You are signed out.' };
    },
  });
}
