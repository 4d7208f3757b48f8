import { replace } from 'connected-react-router';
import { put, select, type SagaGenerator } from 'typed-redux-saga';
import { fieldErrorsOf, publish, showError, showSuccess } from '../../core';
import type { FieldErrors } from '../../lib/loadable';
import { huntPath, PATHS } from '../../lib/paths';
import * as api from './api';
import { selectHunt, selectHuntId, selectIsRunning } from './selectors';
import {
  commandEnded,
  commandStarted,
  huntChanged,
  retroFound,
  rulesSaved,
  type commandGiven,
} from './slice';
import type { Command, Hunt, HuntFields, HuntId } from './types';

// A command runs to its end when the analyst moves on, but then leaves the screen alone.
function* isOpen(id: HuntId): SagaGenerator<boolean> {
  return (yield* select(selectHuntId)) === id;
}

function* create(fields: HuntFields): SagaGenerator<void> {
  const { id } = yield* api.createHunt(fields);
  yield* put(rulesSaved({ id: 'new', rules: fields.rules }));
  yield* showSuccess('Hunt was created successfully');
  if (yield* isOpen('new')) yield* put(replace(huntPath(id)));
}

function* change(id: number, changes: Partial<HuntFields>): SagaGenerator<void> {
  yield* put(huntChanged(yield* api.changeHunt(id, changes)));
}

function* carryOut(command: Command, { id, name, retro }: Hunt): SagaGenerator<void> {
  switch (command.kind) {
    case 'save':
      yield* change(id, command.fields);
      yield* put(rulesSaved({ id, rules: command.fields.rules }));
      return yield* showSuccess('Hunt was saved successfully');
    case 'setLive':
      return yield* change(id, { isLive: command.isLive });
    case 'startRetro': {
      const jobUuid = yield* api.startRetro(id);
      return void (yield* put(retroFound({ id, name, jobUuid })));
    }
    case 'cancelRetro':
      yield* api.cancelRetro(id);
      return yield* publish({ type: 'jobChanged', jobUuid: retro?.jobUuid ?? '' });
    case 'delete':
      yield* api.deleteHunt(id);
      yield* showSuccess('Hunt was deleted successfully');
      if (yield* isOpen(id)) yield* put(replace(PATHS.hunts));
  }
}

export function* obey({ payload: command }: ReturnType<typeof commandGiven>): SagaGenerator<void> {
  const { kind } = command;
  const id = yield* select(selectHuntId);
  if (id === null || (yield* select(selectIsRunning, kind))) return;
  const hunt = yield* select(selectHunt);
  let fieldErrors: FieldErrors | undefined;
  yield* put(commandStarted(kind));
  try {
    if (hunt) yield* carryOut(command, hunt);
    else if (command.kind === 'save') yield* create(command.fields);
  } catch (error) {
    fieldErrors = (yield* isOpen(id)) ? fieldErrorsOf(error, ['name', 'rules']) : undefined;
    if (!fieldErrors) yield* showError(error);
  }
  if (yield* isOpen(id)) yield* put(commandEnded({ kind, fieldErrors }));
}
