import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { dataOf, failed, loaded, LOADING, type FieldErrors, type Listing } from '../../lib/loadable';
import type { Command, Hunt, HuntId, HuntsState, HuntSummary, Match, RetroHunt, RulesCheck } from './types';

const initialState: HuntsState = {
  list: LOADING,
  hunt: LOADING,
  matches: LOADING,
  check: LOADING,
  running: [],
  isConfirmingDeletion: false,
  drafts: {},
};

const slice = createSlice({
  name: 'hunts',
  initialState,
  reducers: {
    screenLeft: ({ drafts }) => ({ ...initialState, drafts }),
    listLoaded(state, { payload }: PayloadAction<Listing<HuntSummary>>) {
      state.list = loaded(payload);
    },
    listFailed(state, { payload }: PayloadAction<string>) {
      state.list = failed(payload);
    },
    huntLoaded(state, { payload }: PayloadAction<Hunt | null>) {
      state.hunt = loaded(payload);
    },
    huntChanged(state, { payload }: PayloadAction<Hunt>) {
      const hunt = dataOf(state.hunt);
      // The poll may know more of the retro hunt than this answer does.
      if (hunt?.id === payload.id) state.hunt = loaded({ ...payload, retro: hunt.retro });
    },
    huntFailed(state, { payload }: PayloadAction<string>) {
      state.hunt = failed(payload);
    },
    matchesLoaded(state, { payload }: PayloadAction<Listing<Match>>) {
      state.matches = loaded(payload);
    },
    matchesFailed(state, { payload }: PayloadAction<string>) {
      state.matches = failed(payload);
    },
    rulesEdited(state, { payload: { id, rules } }: PayloadAction<{ id: HuntId; rules: string }>) {
      state.drafts[id] = rules;
      delete state.fieldErrors?.rules;
    },
    rulesChecked(state, { payload }: PayloadAction<RulesCheck>) {
      state.check = loaded(payload);
    },
    checkFailed(state, { payload }: PayloadAction<string>) {
      state.check = failed(payload);
    },
    rulesSaved(state, { payload: { id, rules } }: PayloadAction<{ id: HuntId; rules: string }>) {
      // What was typed after the click is still to be saved.
      if (state.drafts[id] === rules) delete state.drafts[id];
    },
    retroProgressed(state, { payload: { id, retro } }: PayloadAction<{ id: number; retro: RetroHunt }>) {
      const hunt = dataOf(state.hunt);
      if (hunt?.id === id) hunt.retro = retro;
    },
    deletionRequested(state) {
      state.isConfirmingDeletion = true;
    },
    deletionDismissed(state) {
      state.isConfirmingDeletion = false;
    },
    commandStarted(state, { payload: kind }: PayloadAction<Command['kind']>) {
      state.running.push(kind);
    },
    commandEnded(state, { payload }: PayloadAction<{ kind: Command['kind']; fieldErrors?: FieldErrors }>) {
      if (!state.running.includes(payload.kind)) return;
      state.running = state.running.filter((kind) => kind !== payload.kind);
      if (payload.kind === 'save') state.fieldErrors = payload.fieldErrors;
      if (payload.kind === 'delete') state.isConfirmingDeletion = false;
    },
  },
});

/** For the hunt that is open. */
export const commandGiven = createAction<Command>('hunts/commandGiven');

/** A retro hunt was started, or was found to be running. */
export const retroFound = createAction<{ id: number; name: string; jobUuid: string }>('hunts/retroFound');

export const {
  screenLeft,
  listLoaded,
  listFailed,
  huntLoaded,
  huntChanged,
  huntFailed,
  matchesLoaded,
  matchesFailed,
  rulesEdited,
  rulesChecked,
  checkFailed,
  rulesSaved,
  retroProgressed,
  deletionRequested,
  deletionDismissed,
  commandStarted,
  commandEnded,
} = slice.actions;
export const huntsReducer = slice.reducer;
