import { connectRouter } from 'connected-react-router';
import type { History } from 'history';
import { combineReducers, type Reducer, type UnknownAction } from 'redux';
import { clipboardReducer, configReducer, themeReducer } from '../core';
import { authReducer, signedOut } from '../features/auth';
import { downloadsReducer } from '../features/downloads';
import { enginesReducer } from '../features/engines';
import { fileReducer } from '../features/file';
import { searchReducer } from '../features/search';
import { subscriptionsReducer } from '../features/subscriptions';
import { uploadsReducer } from '../features/uploads';
import type { RootState } from './rootState';

export const reducers = {
  config: configReducer,
  theme: themeReducer,
  clipboard: clipboardReducer,
  auth: authReducer,
  downloads: downloadsReducer,
  subscriptions: subscriptionsReducer,
  file: fileReducer,
  search: searchReducer,
  uploads: uploadsReducer,
  engines: enginesReducer,
};

export function createRootReducer(history: History): Reducer<RootState, UnknownAction, Partial<RootState>> {
  const reduce = combineReducers({ ...reducers, router: connectRouter(history) });

  // Sign-out keeps only what is named here, so a new slice cannot carry one account's data to the next.
  return (state, action) =>
    signedOut.match(action)
      ? reduce({ router: state?.router, config: state?.config, theme: state?.theme }, action)
      : reduce(state, action);
}
