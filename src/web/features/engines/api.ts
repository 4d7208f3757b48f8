import type { SagaGenerator } from 'typed-redux-saga';
import type { EngineList } from '../../../contract/schemas/engines';
import { get } from '../../core';
import type { Engines } from './slice';

export function* fetchEngines(): SagaGenerator<Engines> {
  // Only our server has this call, and it answers in full.
  return (yield* get<EngineList>('/dashboard/engines/')) as Engines;
}
