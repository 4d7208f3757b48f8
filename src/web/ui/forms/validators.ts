import { array, string, type ArraySchema, type AnyObject, type StringSchema } from 'yup';

const REQUIRED = 'This field is required';

type Text = StringSchema<string | undefined>;

export const text = (): Text => string().trim();

export const required = (schema: Text = text()): StringSchema<string> => schema.required(REQUIRED);

export const minLength = (length: number, schema: Text = text()): Text =>
  schema.min(length, `Must be at least ${length} characters`);

export const maxLength = (length: number, schema: Text = text()): Text =>
  schema.max(length, `Must be at most ${length} characters`);

/** yup follows the HTML standard, which needs no dot in the domain: `admin@localhost` is valid. */
export const email = (schema: Text = text()): Text => schema.email('Must be a valid email');

export const url = (schema: Text = text()): Text => schema.url('Must be a valid URL');

export const nonEmptyList = (): ArraySchema<unknown[] | undefined, AnyObject> =>
  array().min(1, 'Please add at least one item');
