import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { failed, loaded, LOADING, type FieldErrors, type Listing } from '../../lib/loadable';
import type {
  AnalystTag,
  AnalystVerdict,
  Change,
  ChangeRequest,
  Dialog,
  FileNote,
  NotesState,
} from './types';

const initialState: NotesState = {
  notes: LOADING,
  tags: LOADING,
  verdicts: LOADING,
  dialog: null,
  pending: [],
  drafts: {},
};

export const keyOf = (sha1: string, kind: Change['kind']): string => `${kind} ${sha1}`;

/** Tags come off side by side. Of any other kind of change, a file has one at a time. */
export const requestKey = ({ sha1, change }: ChangeRequest): string =>
  keyOf(sha1, change.kind) + ('tag' in change ? ` ${change.tag}` : '');

/** Whether the open dialog is the one that asked, and not one that was opened since. */
const isAsking = ({ dialog }: NotesState, { change }: ChangeRequest): boolean =>
  dialog?.kind === change.kind && (!('note' in dialog) || ('id' in change && change.id === dialog.note.id));

function settle(state: NotesState, request: ChangeRequest): boolean {
  const wasPending = state.pending.includes(requestKey(request));
  state.pending = state.pending.filter((key) => key !== requestKey(request));
  return wasPending && isAsking(state, request);
}

const slice = createSlice({
  name: 'notes',
  initialState,
  reducers: {
    fileLeft: ({ drafts }) => ({ ...initialState, drafts }),
    notesLoaded(state, { payload }: PayloadAction<Listing<FileNote>>) {
      state.notes = loaded(payload);
    },
    notesFailed(state, { payload }: PayloadAction<string>) {
      state.notes = failed(payload);
    },
    tagsLoaded(state, { payload }: PayloadAction<AnalystTag[]>) {
      state.tags = loaded(payload);
    },
    tagsFailed(state, { payload }: PayloadAction<string>) {
      state.tags = failed(payload);
    },
    verdictsLoaded(state, { payload }: PayloadAction<AnalystVerdict[]>) {
      state.verdicts = loaded(payload);
    },
    verdictsFailed(state, { payload }: PayloadAction<string>) {
      state.verdicts = failed(payload);
    },
    draftEdited(state, { payload: { key, text } }: PayloadAction<{ key: string; text: string }>) {
      state.drafts[key] = text;
    },
    dialogOpened(state, { payload }: PayloadAction<Dialog>) {
      state.dialog = payload;
    },
    dialogDismissed(state) {
      state.dialog = null;
    },
    changeStarted(state, { payload }: PayloadAction<ChangeRequest>) {
      state.pending.push(requestKey(payload));
    },
    changeSaved(state, { payload }: PayloadAction<ChangeRequest>) {
      if (settle(state, payload)) state.dialog = null;
      const key = requestKey(payload);
      // What was typed after the click is the start of the next one.
      if ('text' in payload.change && state.drafts[key] === payload.change.text) delete state.drafts[key];
    },
    changeRefused(state, { payload }: PayloadAction<ChangeRequest & { fieldErrors?: FieldErrors }>) {
      if (!settle(state, payload) || !state.dialog) return;
      state.dialog =
        state.dialog.kind === 'deleteNote' ? null : { ...state.dialog, fieldErrors: payload.fieldErrors };
    },
  },
});

export const changeRequested = createAction<ChangeRequest>('notes/changeRequested');

export const {
  fileLeft,
  notesLoaded,
  notesFailed,
  tagsLoaded,
  tagsFailed,
  verdictsLoaded,
  verdictsFailed,
  draftEdited,
  dialogOpened,
  dialogDismissed,
  changeStarted,
  changeSaved,
  changeRefused,
} = slice.actions;
export const notesReducer = slice.reducer;
