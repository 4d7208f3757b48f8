import {
  linkRequested,
  selectAccount,
  selectIsExchangingToken,
  selectIsSendingLink,
  selectIsSignedIn,
  selectSignInFieldErrors,
} from '../../../src/web/features/auth';
import { closeDashboard, openDashboard, TOKEN } from '../support/dashboard';
import { A, listOf, row } from '../support/wire';

const ASK = 'POST /dashboard/auth/email/';
const EXCHANGE = 'POST /dashboard/auth/token/';
const LINK = '/signin?email=ana%40example.org&token=once';
const EXPIRED = 'error: Your sign in token has expired. Please try again.';
const signedOut = { token: null };

describe('asking for a link', () => {
  async function ask(config = {}) {
    const app = await openDashboard('/signin', { ...signedOut, config });
    await app.dispatch(
      linkRequested({ email: 'ana@example.org' }),
      linkRequested({ email: 'ana@example.org' }),
    );
    return app;
  }

  test('sends one request for a double click, and says that the mail is sent', async () => {
    const app = await ask();
    expect(app.api.all(ASK).map((call) => call.body)).toEqual([{ email: 'ana@example.org' }]);
    expect(selectIsSendingLink(app.state)).toBe(true);
    await app.api.last(ASK).answer('');
    expect(app.said).toEqual(["success: We've sent you an email with a sign in link."]);
    expect(selectIsSendingLink(app.state)).toBe(false);
  });

  test('claims no mail where the server sends none', async () => {
    const app = await ask({ signIn: { mail: false } });
    await app.api.last(ASK).answer();
    expect(app.said).toEqual([
      'neutral: This server sends no email. Ask an administrator for your sign in link.',
    ]);
  });

  test('sets field errors on the form, with no toast', async () => {
    const app = await ask();
    await app.api.last(ASK).answer({ fields: { email: ['No such domain'] } }, 400);
    expect(selectSignInFieldErrors(app.state)).toEqual({ email: 'No such domain' });
    expect(app.said).toEqual([]);
  });

  test.each([[{ detail: 'Down' }], [{ fields: { captcha: 'Missing' } }]])(
    'shows a general notice for %j',
    async (body) => {
      const app = await ask();
      await app.api.last(ASK).answer(body, 500);
      expect(app.said).toEqual([
        'error: There was an issue with signing you in. Please try again or contact our support.',
      ]);
      expect(selectIsSendingLink(app.state)).toBe(false);
    },
  );
});

describe('following a link', () => {
  test('shows nothing meanwhile, drops the token from the history, stores the session and goes to /', async () => {
    const app = await openDashboard(LINK, signedOut);
    await app.wait(1);
    expect(selectIsExchangingToken(app.state)).toBe(true);
    expect(app.url).toBe('/signin');
    expect(app.api.last(EXCHANGE).body).toEqual({ email: 'ana@example.org', token: 'once' });

    await app.api.last(EXCHANGE).answer({ token: 'fresh' });
    expect(localStorage.getItem('authToken')).toBe('fresh');
    expect(app.history.entries.map(({ pathname, search }) => pathname + search)).toEqual(['/']);
    expect(app.api.last('GET /dashboard/settings/').header('Authorization')).toBe('Token fresh');
    expect(selectAccount(app.state).email).toBe('ana@example.org');
  });

  test('keeps the plus of an address that a mail program unescaped', async () => {
    const app = await openDashboard('/signin?email=ana+soc@example.org&token=once', signedOut);
    await app.wait(1);
    expect(app.api.last(EXCHANGE).body.email).toBe('ana+soc@example.org');
  });

  test.each([
    ['a 401', { detail: 'No' }, 401],
    ['a 500', '', 500],
    ['an answer without a token', {}, 200],
  ])(
    'shows the form and the expired message after %s, and keeps an earlier session',
    async (_, body, status) => {
      const app = await openDashboard(LINK);
      await app.wait(1);
      expect(app.api.last(EXCHANGE).header('Authorization')).toBeUndefined();
      await app.api.last(EXCHANGE).answer(body, status);
      expect([app.url, app.said, selectIsExchangingToken(app.state)]).toEqual(['/signin', [EXPIRED], false]);
      expect(localStorage.getItem('authToken')).toBe(TOKEN);
    },
  );

  test('a link that was cut short has expired too', async () => {
    const app = await openDashboard('/signin?email=ana%40example.org&token=', signedOut);
    await app.wait(1);
    expect([app.said, app.api.all(EXCHANGE)]).toEqual([[EXPIRED], []]);
  });

  async function landingWith(returnTo: string) {
    localStorage.setItem('returnTo', returnTo);
    const app = await openDashboard(LINK, signedOut);
    await app.wait(1);
    await app.api.last(EXCHANGE).answer({ token: 'fresh' });
    return app.url;
  }

  test('returns to the deep link that led to /signin, in another tab too', async () => {
    const first = await openDashboard('/search?q=detections:%2B5', signedOut);
    await first.wait(1);
    expect([first.url, selectIsSignedIn(first.state)]).toEqual(['/signin', false]);
    const remembered = localStorage.getItem('returnTo');
    await closeDashboard();
    expect(await landingWith(remembered)).toBe('/search?q=detections:%2B5');
    expect(localStorage.getItem('returnTo')).toBeNull();
  });

  test.each(['//other.test/x', '/\\other.test', 'https://other.test/'])(
    'never returns to %s',
    async (path) => {
      expect(await landingWith(path)).toBe('/');
    },
  );
});

test('an account that failed to load is asked for again on the next screen', async () => {
  const app = await openDashboard('/uploads', { answers: { 'GET /dashboard/settings/': undefined } });
  await app.api.last('GET /dashboard/settings/').answer({ detail: 'Down' }, 500);
  expect(app.state.auth.account).toEqual({ status: 'failed', message: 'Down' });
  await app.go('/settings');
  await app.api.last('GET /dashboard/settings/').answer({ email: 'ana@example.org' });
  await app.go('/uploads');
  expect(selectAccount(app.state).email).toBe('ana@example.org');
  expect(app.api.all('GET /dashboard/settings/')).toHaveLength(2);
});

describe('signing out', () => {
  const RECENT = 'GET /dashboard/search/history/';
  const END = 'POST /dashboard/auth/signout/';

  test.each(['/signout', '/logout'])(
    '%s forgets the token and the data, says so after 400 ms, and goes to /signin',
    async (path) => {
      const app = await openDashboard('/search');
      await app.api.last(RECENT).answer(listOf([{ file: row(A) }]));
      await app.go(path);
      expect(localStorage.getItem('authToken')).toBeNull();
      expect(JSON.stringify(app.state)).not.toMatch(new RegExp(`${A}|ana@`));

      await app.wait(399);
      expect([app.url, app.said]).toEqual([path, []]);
      await app.wait(2);
      expect([app.url, app.said]).toEqual(['/signin', ['neutral: You are signed out.']]);
      expect(app.api.all(END)).toEqual([]);
    },
  );

  test('with the account feature it ends the session on the server, and does not wait for that', async () => {
    const app = await openDashboard('/settings', { config: { features: ['account'] } });
    await app.go('/logout');
    await app.wait(401);
    expect(app.url).toBe('/signin');
    expect(app.api.last(END).header('Authorization')).toBe(`Token ${TOKEN}`);
    expect(app.api.last(END).isOpen).toBe(true);
  });

  test('a 401 goes by /logout with no message, and remembers the screen', async () => {
    const app = await openDashboard('/uploads?page=2');
    const visited = [];
    app.history.listen(({ pathname }) => visited.push(pathname));
    await app.api.last('GET /dashboard/uploads/').answer({ detail: 'Invalid token' }, 401);
    await app.wait(1000);
    expect([visited, app.said]).toEqual([['/logout', '/signin'], []]);
    expect([localStorage.getItem('authToken'), localStorage.getItem('returnTo')]).toEqual([
      null,
      '/uploads?page=2',
    ]);
  });

  test('a late 401 for an old token leaves a newer session alone', async () => {
    const app = await openDashboard('/search');
    localStorage.setItem('authToken', 'newer');
    await app.api.last(RECENT).answer({}, 401);
    expect([app.url, localStorage.getItem('authToken')]).toEqual(['/search', 'newer']);
  });
});

describe('other tabs', () => {
  async function otherTabStores(app, token: string | null) {
    if (token) localStorage.setItem('authToken', token);
    else localStorage.removeItem('authToken');
    window.dispatchEvent(new StorageEvent('storage', { key: 'authToken' }));
    await app.wait(2);
  }

  test('signing out there signs out here', async () => {
    const app = await openDashboard('/uploads');
    await otherTabStores(app, null);
    expect([app.url, selectIsSignedIn(app.state)]).toEqual(['/signin', false]);
    expect(app.api.last('GET /dashboard/uploads/').isAborted).toBe(true);
  });

  test('signing in there lets this tab in', async () => {
    const app = await openDashboard('/signin', signedOut);
    await otherTabStores(app, 'fresh');
    expect([app.url, selectIsSignedIn(app.state)]).toEqual(['/', true]);
  });

  test('another account there replaces all that this tab shows', async () => {
    const app = await openDashboard('/uploads');
    await app.api.last('GET /dashboard/uploads/').answer(listOf([{ file: row(A) }]));
    await otherTabStores(app, 'other');
    expect(JSON.stringify(app.state)).not.toContain(A);
    expect(app.api.last('GET /dashboard/uploads/').header('Authorization')).toBe('Token other');
  });
});
