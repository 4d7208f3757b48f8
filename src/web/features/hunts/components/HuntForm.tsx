import type { ReactElement } from 'react';
import { object } from 'yup';
import { MAX_HUNT_NAME_LENGTH } from '../../../../contract/limits';
import { useAppDispatch, useAppSelector } from '../../../core';
import { Actions, Button, Card, CheckboxField, Form, Muted, TextField, validators } from '../../../ui';
import {
  selectCheck,
  selectFieldErrors,
  selectHasUnsavedRules,
  selectIsRunning,
  selectRules,
} from '../selectors';
import { commandGiven, rulesEdited } from '../slice';
import type { Hunt } from '../types';
import { RuleEditor } from './RuleEditor';

const SCHEMA = object({ name: validators.required(validators.maxLength(MAX_HUNT_NAME_LENGTH)) });

/** Without a hunt, it makes one. */
export function HuntForm({ hunt }: { hunt?: Hunt }): ReactElement {
  const dispatch = useAppDispatch();
  const rules = useAppSelector(selectRules) ?? '';
  const check = useAppSelector(selectCheck);
  const fieldErrors = useAppSelector(selectFieldErrors);
  const hasUnsavedRules = useAppSelector(selectHasUnsavedRules);
  const isSaving = useAppSelector((state) => selectIsRunning(state, 'save'));

  return (
    <Card>
      <Form
        initialValues={{ name: hunt?.name ?? '', ...(!hunt && { isLive: true }) }}
        schema={SCHEMA}
        serverErrors={fieldErrors?.name ? fieldErrors : undefined}
        onSubmit={(values) => dispatch(commandGiven({ kind: 'save', fields: { ...values, rules } }))}
      >
        {({ values }) => (
          <>
            <TextField name="name" label="Name" />
            <RuleEditor
              rules={rules}
              check={check}
              refusal={fieldErrors?.rules}
              onChange={(text) => dispatch(rulesEdited({ id: hunt?.id ?? 'new', rules: text }))}
            />
            {!hunt && (
              <CheckboxField name="isLive" label="Live hunt: tell me of each new file that matches" />
            )}
            <Actions>
              {hunt && (hasUnsavedRules || values.name.trim() !== hunt.name) && <Muted>Not saved yet</Muted>}
              <Button type="submit" variant="primary" isWorking={isSaving}>
                {hunt ? 'Save Hunt' : 'Create Hunt'}
              </Button>
            </Actions>
          </>
        )}
      </Form>
    </Card>
  );
}
