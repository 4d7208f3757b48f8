import { CALL_HISTORY_METHOD, onLocationChanged } from 'connected-react-router';
import { createMemoryHistory } from 'history';
import { expectSaga } from 'redux-saga-test-plan';
import { call, fork, race, take, takeEvery } from 'typed-redux-saga';
import { createRootReducer } from '../../../src/web/app/rootReducer';
import { rootSaga } from '../../../src/web/app/rootSaga';
import type { RootState } from '../../../src/web/app/rootState';
import { noticeRaised, publish, type Notice } from '../../../src/web/core';
import { writeClipboard } from '../../../src/web/services/clipboard';
import { openMail, reloadPage } from '../../../src/web/services/page';
import { saveFile } from '../../../src/web/services/saveFile';
import { dismissToasts, showToast } from '../../../src/web/services/toasts';
import { fakeApi, settle } from './fakeApi';

export const TOKEN = 'session-token';
export const ACCOUNT = { email: 'ana@example.org', api_key: 'key' };

const BROWSER_SERVICES = { dismissToasts, openMail, reloadPage, saveFile, showToast, writeClipboard };

interface Options {
  /** Merged into config.json. */
  config?: object;
  /** Null opens the page signed out. */
  token?: string | null;
  /** Answers by route, given at once. `undefined` leaves config.json or the account for the test to answer. */
  answers?: Record<string, unknown>;
}

let closeOpenDashboard: (() => Promise<void>) | undefined;

export async function closeDashboard() {
  await closeOpenDashboard?.();
  closeOpenDashboard = undefined;
  localStorage.clear();
}

beforeEach(() => void jest.useFakeTimers());
afterEach(async () => {
  await closeDashboard();
  jest.useRealTimers();
  jest.restoreAllMocks();
});

/**
 * Runs the root saga under `expectSaga`, on the real reducers, with a clock and an API that the test moves.
 * The services that would act on the browser are mocks in `browser`.
 */
export async function openDashboard(path: string, { config, token = TOKEN, answers }: Options = {}) {
  if (token) localStorage.setItem('authToken', token);
  const api = fakeApi({
    'GET /config.json': JSON.stringify({ apiUrl: 'https://api.test', metricsUrl: null, ...config }),
    'GET /dashboard/settings/': ACCOUNT,
    ...answers,
  });
  const mocks = Object.keys(BROWSER_SERVICES).map((name) => [name, jest.fn()]);
  const browser = Object.fromEntries(mocks) as Record<keyof typeof BROWSER_SERVICES, jest.Mock>;
  const history = createMemoryHistory({ initialEntries: [path] });
  const reduce = createRootReducer(history);
  const notices: Notice[] = [];
  let state: RootState;

  function* page() {
    // What the router's middleware does.
    yield* takeEvery(CALL_HISTORY_METHOD, function* ({ payload }) {
      yield* call(history[payload.method], ...payload.args);
    });
    yield* takeEvery('test/publish', ({ event }) => publish(event));
    yield* fork(rootSaga);
  }

  const saga = expectSaga(function* () {
    yield* race([call(page), take('test/close')]);
  })
    .withReducer((previous, action) => {
      if (noticeRaised.match(action)) notices.push(action.payload);
      return (state = reduce(previous, action));
    })
    .provide({
      call({ fn, args }, next) {
        const name = Object.keys(BROWSER_SERVICES).find((key) => BROWSER_SERVICES[key] === fn);
        return name ? browser[name](...args) : next();
      },
    });
  history.listen((location, action) => saga.dispatch(onLocationChanged(location, action)));
  const finished = saga.run({ timeout: false });
  await settle();

  const dispatch = async (...actions) => {
    for (const action of actions) {
      saga.dispatch(action);
      await settle();
    }
  };
  closeOpenDashboard = async () => {
    await dispatch({ type: 'test/close' });
    // expectSaga winds up on timers, and these are fake.
    await jest.runAllTimersAsync();
    await finished;
  };

  return {
    api,
    browser,
    history,
    notices,
    dispatch,
    publish: (event: Parameters<typeof publish>[0]) => dispatch({ type: 'test/publish', event }),
    wait: (ms: number) => jest.advanceTimersByTimeAsync(ms),
    async go(to: string) {
      history.push(to);
      await settle();
    },
    get state() {
      return state;
    },
    get url() {
      return history.createHref(history.location);
    },
    /** Each notice so far, as `kind: message`. */
    get said() {
      return notices.map(({ kind, message }) => `${kind}: ${message}`);
    },
  };
}

export type Dashboard = Awaited<ReturnType<typeof openDashboard>>;
