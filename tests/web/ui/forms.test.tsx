import { screen } from '@testing-library/react';
import { object } from 'yup';
import { CheckboxField, Form, TextField, validators } from '../../../src/web/ui';
import { show } from './render';

test.each([
  [validators.required(), '  ', 'x', 'This field is required'],
  [validators.minLength(3), 'ab', 'abc', 'Must be at least 3 characters'],
  [validators.maxLength(3), 'abcd', 'abc', 'Must be at most 3 characters'],
  [validators.nonEmptyList(), [], ['a'], 'Please add at least one item'],
  [validators.email(), 'admin@', 'admin@localhost', 'Must be a valid email'],
  [validators.email(), 'a b@example.org', 'Analyst@Example.org ', 'Must be a valid email'],
  [validators.url(), 'example', 'https://example.org/a', 'Must be a valid URL'],
])('validator %# refuses and accepts', (schema, bad, good, message) => {
  expect(() => schema.validateSync(bad)).toThrow(message);
  expect(schema.isValidSync(good)).toBe(true);
});

const schema = object({ email: validators.required(validators.email()) });
const form = (props) => (
  <Form initialValues={{ email: '', isPrivate: false }} schema={schema} onSubmit={jest.fn()} {...props}>
    <TextField name="email" label="Email" clearLabel="Clear Email" />
    <CheckboxField name="isPrivate" label="Private" />
    <button type="submit">Send</button>
  </Form>
);

test("a field's error shows only once the field was touched, and stops the submit", async () => {
  const onSubmit = jest.fn();
  const { user } = show(form({ onSubmit }));
  await user.type(screen.getByLabelText('Email'), 'nope');
  expect(screen.queryByRole('alert')).toBeNull();
  await user.tab();
  expect(screen.getByLabelText('Email')).toHaveAccessibleDescription('Must be a valid email');
  await user.click(screen.getByText('Clear Email'));
  await user.click(screen.getByText('Send'));
  expect(screen.getByRole('alert')).toHaveTextContent('This field is required');
  expect(onSubmit).not.toHaveBeenCalled();
});

test("the server's error stays on its field until the value changes", async () => {
  const onSubmit = jest.fn();
  const { user, rerender } = show(form({ onSubmit }));
  await user.click(screen.getByLabelText('Private'));
  await user.type(screen.getByLabelText('Email'), 'analyst@example.org{Enter}');
  expect(onSubmit.mock.calls).toEqual([[{ email: 'analyst@example.org', isPrivate: true }]]);

  rerender(form({ serverErrors: { email: 'Not this one' } }));
  await user.tab();
  expect(screen.getByRole('alert')).toHaveTextContent('Not this one');
  await user.type(screen.getByLabelText('Email'), 'x');
  expect(screen.queryByRole('alert')).toBeNull();
});

test("a form that opens with the server's error shows it", async () => {
  show(form({ initialValues: { email: 'analyst@example.org' }, serverErrors: { email: 'Not this one' } }));
  expect(await screen.findByRole('alert')).toHaveTextContent('Not this one');
});
