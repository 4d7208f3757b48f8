import { configureStore } from '@reduxjs/toolkit';
import { createMemoryHistory } from 'history';
import { Provider } from 'react-redux';
import { Route } from 'react-router-dom';
import { createRootReducer } from '../../../src/web/app/rootReducer';
import { loaded } from '../../../src/web/lib/loadable';
import { PATHS } from '../../../src/web/lib/paths';
import { show } from '../ui/render';

const PLAIN_CONFIG = {
  apiBase: 'https://api.test/api/v3',
  upload: { accept: [] },
  signIn: { mail: true },
  outsideLinks: [],
  features: [],
};

/** Draws a page on the real reducers, with no sagas. `slices` is laid over each slice's first state. */
export function showPage(Page, path: string, slices = {}, config = {}) {
  const reducer = createRootReducer(createMemoryHistory({ initialEntries: [path] }));
  const preloadedState = {
    ...reducer(undefined, { type: 'start' }),
    config: loaded({ ...PLAIN_CONFIG, ...config }),
  };
  for (const name of Object.keys(slices)) preloadedState[name] = { ...preloadedState[name], ...slices[name] };
  const store = configureStore({ reducer, preloadedState, middleware: () => [] });
  const page = (
    <Provider store={store}>
      <Route path={[PATHS.file, PATHS.root]} component={Page} />
    </Provider>
  );
  return { store, ...show(page, path) };
}
