import { configureStore } from '@reduxjs/toolkit';
import { routerMiddleware } from 'connected-react-router';
import type { History } from 'history';
import type { Store } from 'redux';
import createSagaMiddleware from 'redux-saga';
import { createRootReducer } from './rootReducer';
import { rootSaga } from './rootSaga';
import type { RootState } from './rootState';

export function startStore(history: History): Store<RootState> {
  const sagas = createSagaMiddleware();
  const store = configureStore({
    reducer: createRootReducer(history),
    middleware: (defaults) => defaults({ thunk: false }).concat(routerMiddleware(history), sagas),
    // The state holds the API key.
    devTools: false,
  });
  sagas.run(rootSaga);
  return store;
}
