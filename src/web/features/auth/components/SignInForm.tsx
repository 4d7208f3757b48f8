import type { ReactElement } from 'react';
import { object } from 'yup';
import { MAX_EMAIL_LENGTH } from '../../../../contract/limits';
import { selectConfig, useAppDispatch, useAppSelector } from '../../../core';
import { Button, Callout, Form, TextField, validators } from '../../../ui';
import { selectIsSendingLink, selectSignInFieldErrors } from '../selectors';
import { linkRequested } from '../slice';

const schema = object({
  email: validators.required(validators.maxLength(MAX_EMAIL_LENGTH, validators.email())),
});

export function SignInForm(): ReactElement {
  const dispatch = useAppDispatch();
  const { signIn } = useAppSelector(selectConfig);
  const isSending = useAppSelector(selectIsSendingLink);
  const fieldErrors = useAppSelector(selectSignInFieldErrors);

  return (
    <Form
      initialValues={{ email: '' }}
      schema={schema}
      serverErrors={fieldErrors}
      onSubmit={({ email }) => dispatch(linkRequested({ email: email.trim() }))}
    >
      {!signIn.mail && (
        <Callout title="Sign-in links come from an administrator">
          This server does not send email. Ask an administrator for your link.
        </Callout>
      )}
      <TextField
        name="email"
        label="Email"
        type="email"
        size="large"
        autoComplete="email"
        placeholder="analyst@example.org"
        autoFocus
      />
      <Button type="submit" variant="primary" size="large" isWorking={isSending}>
        Sign In
      </Button>
    </Form>
  );
}
