import type { FastifyError, FastifyReply, FastifyRequest, FastifySchemaValidationError } from 'fastify';
import { formatBytes } from '../../../contract/bytes';
import { MAX_JSON_BODY_BYTES } from '../../../contract/limits';
import type { ErrorBody } from '../../../contract/schemas/common';
import { badField, DISK_FULL, isDiskFull, Refusal, TooManyRequests, Unreachable } from '../errors';

function explainInvalid({ instancePath, keyword, params, message }: FastifySchemaValidationError): Refusal {
  if (keyword === 'required') return badField(String(params.missingProperty), 'This field is required');
  const choices = Array.isArray(params.allowedValues) ? `: ${params.allowedValues.join(', ')}` : '';
  const problem = `${message ?? 'is not valid'}${choices}`.replace('NOT', 'not');
  const field = instancePath.split('/')[1];
  return field ? badField(field, problem) : new Refusal(`The body ${problem}.`);
}

function explain(error: FastifyError): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof Unreachable) return error.refusal;
  if (error.validation?.[0]) return explainInvalid(error.validation[0]);
  if (isDiskFull(error)) return DISK_FULL;
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    return new Refusal(`The body is larger than the limit of ${formatBytes(MAX_JSON_BODY_BYTES)}.`, 413);
  }
  return error.statusCode && error.statusCode < 500
    ? new Refusal(error.message, error.statusCode)
    : undefined;
}

type ErrorHandler = (error: FastifyError, request: FastifyRequest, reply: FastifyReply) => void;

/** Turns whatever was thrown into a JSON error of the given shape. */
export const errorHandlerWith =
  (toBody: (refusal: Refusal) => object): ErrorHandler =>
  (error, request, reply) => {
    const refusal =
      explain(error) ?? new Refusal(`The server failed. Its log has the cause, under ${request.id}.`, 500);
    if (refusal.status >= 500) request.log.error({ err: error }, 'request failed');
    if (refusal instanceof TooManyRequests) reply.header('retry-after', refusal.retryAfterSeconds);
    reply.code(refusal.status).type('application/json').send(toBody(refusal));
  };

export const answerWithError = errorHandlerWith(({ message, extra }): ErrorBody => ({
  detail: message,
  ...extra,
}));
