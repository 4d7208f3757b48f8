import type { Field, MailCheck } from '../../../../../contract/schemas/analysis';

const RESULT = /^([a-z][\w-]{0,30})(?:\/\d+)? ?= ?(\w+) ?(.*)$/is;

/** RFC 8601: the server's name, which Microsoft leaves out, and then one `method=result detail` after each semicolon. */
function readResults(value: string): MailCheck[] {
  const clauses = (value.replace(/\s+/g, ' ').match(/(?:\([^()]{0,500}\)|[^;]){1,2000}/g) ?? []).map(
    (clause) => clause.trim(),
  );
  const server = RESULT.test(clauses[0] ?? '') ? '' : (clauses[0]?.split(' ')[0] ?? '');
  return clauses.flatMap((clause) => {
    const [, method, result = '', detail = ''] = RESULT.exec(clause) ?? [];
    return method
      ? { method: method.toUpperCase(), result: result.toLowerCase(), detail, reported_by: server }
      : [];
  });
}

/** Topmost first, which is the order of trust: the sender can write any header below those of the receiving server. */
export function readAuthentication(headers: Field[]): MailCheck[] {
  const valuesOf = (wanted: string): string[] =>
    headers.filter(({ name }) => name.toLowerCase() === wanted).map(({ value }) => value);
  const checks = valuesOf('authentication-results').flatMap(readResults);
  if (checks.some(({ method }) => method === 'SPF')) return checks;
  return [...checks, ...valuesOf('received-spf').flatMap((value) => readResults(`spf=${value}`).slice(0, 1))];
}
