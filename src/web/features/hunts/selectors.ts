import { matchPath } from 'react-router-dom';
import type { RootState } from '../../app/rootState';
import { selectLocation } from '../../core';
import { dataOf } from '../../lib/loadable';
import { PATHS } from '../../lib/paths';
import type { Command, Hunt, HuntId, HuntsState } from './types';

const FIRST_RULES = `rule Example
{
  strings:
    $text = "a string to look for" ascii wide
    $bytes = { 4D 5A 90 00 ?? 00 }
  condition:
    all of them
}
`;

/** Text that is no number names hunt 0, which nobody has. */
export function selectHuntId(state: RootState): HuntId | null {
  const id = matchPath<{ id: string }>(selectLocation(state).pathname, { path: PATHS.hunt, exact: true })
    ?.params.id;
  if (id === undefined) return null;
  return id === 'new' ? id : Number(/^\d{1,15}$/.test(id) && id);
}

export const selectList = (state: RootState): HuntsState['list'] => state.hunts.list;
export const selectHuntState = (state: RootState): HuntsState['hunt'] => state.hunts.hunt;
export const selectHunt = (state: RootState): Hunt | null => dataOf(state.hunts.hunt);
export const selectMatches = (state: RootState): HuntsState['matches'] => state.hunts.matches;
export const selectCheck = (state: RootState): HuntsState['check'] => state.hunts.check;
export const selectFieldErrors = (state: RootState): HuntsState['fieldErrors'] => state.hunts.fieldErrors;
export const selectIsConfirmingDeletion = (state: RootState): boolean => state.hunts.isConfirmingDeletion;
export const selectIsRunning = (state: RootState, kind: Command['kind']): boolean =>
  state.hunts.running.includes(kind);

/** The text in the editor, or null where none shows. */
export function selectRules(state: RootState): string | null {
  const id = selectHuntId(state);
  if (id === 'new') return state.hunts.drafts.new ?? FIRST_RULES;
  const hunt = selectHunt(state);
  return hunt?.id === id ? (state.hunts.drafts[hunt.id] ?? hunt.rules) : null;
}

export const selectHasUnsavedRules = (state: RootState): boolean =>
  selectRules(state) !== selectHunt(state)?.rules;
