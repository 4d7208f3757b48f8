import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { LOCATION_CHANGE } from 'connected-react-router';
import type { SignInLink } from '../../../contract/schemas/admin';
import { failed, loaded, LOADING, type FieldErrors, type Listing } from '../../lib/loadable';
import type { AdminState, AdminTab, AuditFilters, Deletion, Invitation, ManagedAccount, Rows } from './types';

const initialState: AdminState = { lists: {}, dialog: { kind: 'closed' } };

function closeDialog(state: AdminState): void {
  state.dialog = initialState.dialog;
}

const slice = createSlice({
  name: 'admin',
  initialState,
  reducers: {
    listOpened(state, { payload: tab }: PayloadAction<AdminTab>) {
      state.lists = { [tab]: LOADING };
    },
    listLoaded(state, { payload }: PayloadAction<{ tab: AdminTab; listing: Listing<Rows[AdminTab]> }>) {
      state.lists = { [payload.tab]: loaded(payload.listing) };
    },
    listFailed(state, { payload }: PayloadAction<{ tab: AdminTab; message: string }>) {
      state.lists = { [payload.tab]: failed(payload.message) };
    },
    accountFormOpened(state, { payload: account }: PayloadAction<ManagedAccount | null>) {
      state.dialog = { kind: 'account', account, isSaving: false };
    },
    accountSubmitted({ dialog }, _: PayloadAction<Invitation>) {
      if (dialog.kind === 'account') Object.assign(dialog, { isSaving: true, fieldErrors: undefined });
    },
    accountRefused({ dialog }, { payload: fieldErrors }: PayloadAction<FieldErrors | undefined>) {
      if (dialog.kind === 'account') Object.assign(dialog, { isSaving: false, fieldErrors });
    },
    accountSaved(state) {
      if (state.dialog.kind === 'account' && state.dialog.isSaving) closeDialog(state);
    },
    linkIssued(state, { payload }: PayloadAction<SignInLink & { email: string }>) {
      state.dialog = { kind: 'link', ...payload };
    },
    deletionOpened(state) {
      state.dialog = { kind: 'deletion', running: null };
    },
    deletionConfirmed(
      { dialog },
      { payload }: PayloadAction<{ sha256: string; sha1: string; what: Deletion }>,
    ) {
      if (dialog.kind === 'deletion') dialog.running ??= payload.what;
    },
    deletionEnded(state) {
      if (state.dialog.kind === 'deletion' && state.dialog.running) closeDialog(state);
    },
    dialogClosed: closeDialog,
  },
  extraReducers: (builder) => builder.addCase(LOCATION_CHANGE, closeDialog),
});

export const linkRequested = createAction<ManagedAccount>('admin/linkRequested');
export const accountToggled = createAction<ManagedAccount>('admin/accountToggled');
export const reportMarked = createAction<{ id: number; isResolved: boolean }>('admin/reportMarked');
export const auditFiltered = createAction<Partial<AuditFilters>>('admin/auditFiltered');
/** The list that is open is stale. */
export const rowChanged = createAction('admin/rowChanged');

export const {
  listOpened,
  listLoaded,
  listFailed,
  accountFormOpened,
  accountSubmitted,
  accountRefused,
  accountSaved,
  linkIssued,
  deletionOpened,
  deletionConfirmed,
  deletionEnded,
  dialogClosed,
} = slice.actions;
export const adminReducer = slice.reducer;
