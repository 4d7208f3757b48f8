import { createSelector } from 'reselect';
import type { RootState } from '../../app/rootState';
import { selectIsAt } from '../../core';
import { dataOf } from '../../lib/loadable';
import { PATHS } from '../../lib/paths';
import { groupOf, GROUPS, type Group } from './groups';
import type { LookupFlow, LookupRow } from './types';

export const selectLookupDraft = (state: RootState): string => state.lookup.draft;
export const selectLookupFlow = (state: RootState): LookupFlow => state.lookup.flow;

/** The hashes asked about, while the screen is open. */
export function selectShownQuestion(state: RootState): string[] | null {
  const { flow } = state.lookup;
  return flow.step === 'asked' && selectIsAt(state, `${PATHS.lookup}/:group?`) ? flow.hashes : null;
}

const selectRows = ({ lookup: { flow } }: RootState): LookupRow[] | null =>
  flow.step === 'asked' ? dataOf(flow.results) : null;

export const selectGroups = createSelector([selectRows], (rows) => {
  const groups: Record<Group, LookupRow[]> = {
    all: rows ?? [],
    malicious: [],
    listed: [],
    suspicious: [],
    known: [],
    unknown: [],
  };
  for (const row of groups.all) groups[groupOf(row)].push(row);
  return groups;
});

export const selectOpenGroup = (state: RootState): Group =>
  GROUPS.find((group) => selectIsAt(state, `${PATHS.lookup}/${group}`)) ?? 'all';

export const selectHashesIn = (state: RootState, group: Group): string[] =>
  selectGroups(state)[group].map(({ hash }) => hash);
