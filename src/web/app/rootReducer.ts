import { connectRouter } from 'connected-react-router';
import type { History } from 'history';
import { combineReducers, type Reducer, type UnknownAction } from 'redux';
import { clipboardReducer, configReducer, themeReducer } from '../core';
import { signedOut } from '../features/auth';
import { features, type FeatureEntry } from './features';
import type { RootState } from './rootState';

type Features = typeof features;
type FeatureReducers = {
  [
    Name in keyof Features as Features[Name] extends { reducer: unknown } ? Name : never
  ]: Features[Name] extends { reducer: infer R } ? R : never;
};

const featureReducers = Object.fromEntries(
  Object.entries<FeatureEntry>(features).flatMap(([name, { reducer }]) => (reducer ? [[name, reducer]] : [])),
) as FeatureReducers;

const reducers = {
  config: configReducer,
  theme: themeReducer,
  clipboard: clipboardReducer,
  ...featureReducers,
};
export type Reducers = typeof reducers;

export function createRootReducer(history: History): Reducer<RootState, UnknownAction, Partial<RootState>> {
  const reduce = combineReducers({ ...reducers, router: connectRouter(history) });

  // Sign-out keeps only what is named here, so a new slice cannot carry one account's data to the next.
  return (state, action) =>
    signedOut.match(action)
      ? reduce({ router: state?.router, config: state?.config, theme: state?.theme }, action)
      : reduce(state, action);
}
