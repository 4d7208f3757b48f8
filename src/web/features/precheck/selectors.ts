import type { RootState } from '../../app/rootState';
import { selectUploadFlow } from '../uploads';
import type { Precheck } from './slice';

export const selectPrecheck = (state: RootState): Precheck => state.precheck;

/** The file that was chosen and is not yet being sent. */
export function selectUnsentFileId(state: RootState): string | null {
  const flow = selectUploadFlow(state);
  return flow.step === 'preparing' ? flow.id : null;
}
