import { isRecord } from '../../lib/keys';
import type { FieldErrors } from '../../lib/loadable';

const NO_ANSWER = 'Something went wrong. Please check your internet connection or contact our support.';
const MAX_RAW_LENGTH = 300;

const fieldOf = (data: unknown, name: string): unknown => (isRecord(data) ? data[name] : undefined);

/** A text, or the first of a list of texts. A proxy's HTML page is no message. */
function firstText(value: unknown): string | undefined {
  const [text] = [value].flat();
  return typeof text === 'string' && /^\s*[^<\s]/.test(text) ? text.trim() : undefined;
}

/** What the server said, if it said anything that can be shown. */
function explanationIn(data: unknown): string | undefined {
  const message = fieldOf(data, 'message');
  const named = ['hash', 'file', 'fileObj'].map((name) => fieldOf(data, name)).filter(Array.isArray);
  const places = [data, fieldOf(message, 'url'), ...named, fieldOf(data, 'detail'), message];
  const isRaw = isRecord(data) && Object.keys(data).length > 0;
  return (
    places.map(firstText).find(Boolean) ?? (isRaw ? JSON.stringify(data).slice(0, MAX_RAW_LENGTH) : undefined)
  );
}

export class RequestError extends Error {
  override readonly name = 'RequestError';
  /** `request` has told the user already, or there is nothing to tell. */
  isHandled = false;

  constructor(
    readonly status: number,
    /** The answer's body, with camelCase keys. */
    readonly data: unknown,
    readonly code: 'REFUSED' | 'INTERNAL_ERROR' | 'CANCELLED' = 'REFUSED',
  ) {
    super(explanationIn(data) ?? `The server answered with status ${status}.`);
  }

  static unreachable(): RequestError {
    return new RequestError(503, NO_ANSWER, 'INTERNAL_ERROR');
  }

  static cancelled(): RequestError {
    return Object.assign(new RequestError(0, 'The request was cancelled.', 'CANCELLED'), { isHandled: true });
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]): error is RequestError =>
  error instanceof RequestError && statuses.includes(error.status);

export const isHandled = (error: unknown): boolean => error instanceof RequestError && error.isHandled;

export const isCancellation = (error: unknown): boolean =>
  error instanceof RequestError && error.code === 'CANCELLED';

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The server's complaints about the fields that a form shows; undefined when it has none about those. */
export function fieldErrorsOf(error: unknown, shownFields: string[]): FieldErrors | undefined {
  const fields = error instanceof RequestError ? fieldOf(error.data, 'fields') : undefined;
  const entries = shownFields.flatMap((name) => {
    const message = firstText(fieldOf(fields, name));
    return message ? [[name, message] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
