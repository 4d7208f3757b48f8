import { put, select, type SagaGenerator } from 'typed-redux-saga';
import { fieldErrorsOf, onEvery, onLeading, selectConfig, showError, showSuccess } from '../../core';
import { loadAccount, selectAccount } from '../auth';
import * as api from './api';
import { selectDialog } from './selectors';
import {
  accountRefused,
  accountSaved,
  accountSubmitted,
  accountToggled,
  linkIssued,
  linkRequested,
  rowChanged,
} from './slice';
import type { AccountChanges, Invitation, ManagedAccount } from './types';

function* invite(invitation: Invitation): SagaGenerator<void> {
  const account = yield* api.invite(invitation);
  yield* put(accountSaved());
  yield* put(rowChanged());
  if ((yield* select(selectConfig)).signIn.mail)
    yield* showSuccess(`An invitation is on its way to ${account.email}.`);
  else yield* put(linkRequested(account));
}

function* change({ id, email }: ManagedAccount, changes: AccountChanges): SagaGenerator<void> {
  yield* api.changeAccount(id, changes);
  yield* put(accountSaved());
  yield* showSuccess(`The account ${email} was changed.`);
  // Someone who has just given up the role may no longer read the list.
  if (email === (yield* select(selectAccount))?.email) yield* loadAccount();
  yield* put(rowChanged());
}

function* save({ payload }: ReturnType<typeof accountSubmitted>): SagaGenerator<void> {
  const dialog = yield* select(selectDialog);
  if (dialog.kind !== 'account') return;
  const { accountName, role, endDate } = payload;
  try {
    yield* dialog.account ? change(dialog.account, { accountName, role, endDate }) : invite(payload);
  } catch (error) {
    const fieldErrors = fieldErrorsOf(error, ['email', 'accountName', 'endDate']);
    yield* put(accountRefused(fieldErrors));
    if (!fieldErrors) yield* showError(error);
  }
}

function* toggle({
  payload: { id, email, isDisabled },
}: ReturnType<typeof accountToggled>): SagaGenerator<void> {
  yield* api.changeAccount(id, { isDisabled: !isDisabled });
  yield* put(rowChanged());
  yield* showSuccess(isDisabled ? `${email} can sign in again.` : `${email} is disabled and signed out.`);
}

export function* accountsSaga(): SagaGenerator<void> {
  yield* onLeading(accountSubmitted, save);
  yield* onEvery(accountToggled, toggle);
  yield* onLeading(linkRequested, function* ({ payload: { id, email } }) {
    yield* put(linkIssued({ email, ...(yield* api.issueLink(id)) }));
  });
}
