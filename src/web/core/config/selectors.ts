import type { Feature } from '../../../contract/config';
import type { RootState } from '../../app/rootState';
import type { AppConfig, ConfigState } from './types';

export const selectConfigState = (state: RootState): ConfigState => state.config;

/** For everything below `App`, which shows no screen until config.json has loaded. */
export function selectConfig({ config }: RootState): AppConfig {
  if (config.status !== 'loaded') throw new Error('The configuration was read before it had loaded.');
  return config.data;
}

export const selectHasFeature = (state: RootState, feature: Feature): boolean =>
  selectConfig(state).features.includes(feature);
