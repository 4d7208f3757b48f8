import fc from 'fast-check';
import { AddressGuard } from '../../../src/server/platform/outgoing/addressGuard';
import { useAssay } from '../../support/assay';
import { uniqueText } from '../../support/samples/unique';
import { useWebServer } from '../../support/webServer';
import { callOf, documentedRoutes, perform } from './calls';
import { RULES } from './routes';

const absentProvider = useWebServer((_request, response) => response.writeHead(503).end());
const assay = useAssay(() => ({
  ASSAY_RATE_LIMIT: '0',
  ASSAY_OIDC_ISSUER: absentProvider.url,
  ASSAY_OIDC_CLIENT_ID: 'assay',
}));
let routes;
beforeAll(async () => {
  // No name resolves on this server, and with this no literal address passes: a random URL reaches nothing.
  jest.spyOn(AddressGuard.prototype, 'allows').mockReturnValue(false);
  routes = await documentedRoutes(assay);
});

const AWKWARD = [
  ...[
    '',
    ' ',
    '\0',
    '\ud800',
    '%',
    '%zz',
    '\\',
    '"',
    "'; drop table files; --",
    '<script>',
    '\r\nX-Injected: 1',
  ],
  ...[
    '-1',
    '0',
    '1.5',
    '1e309',
    '9'.repeat(30),
    '2147483648',
    'NaN',
    'null',
    'true',
    '[]',
    '__proto__',
    'constructor',
  ],
  ...['2026-02-30', '0000-00-00', '9999-12-31', 'a'.repeat(40), 'x'.repeat(70_000), 'http://[', 'a@b', '😀'],
];
const text = fc.oneof({ weight: 3, arbitrary: fc.constantFrom(...AWKWARD) }, fc.string({ unit: 'binary' }));
const value = fc.oneof(
  text,
  fc.array(text, { maxLength: 3 }),
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(null, -1, 2 ** 53, 1e308),
);
const some = (names: string[], values) =>
  fc.dictionary(fc.constantFrom('unknown', ...names), values, {
    minKeys: 1,
    maxKeys: 2,
    noNullPrototype: true,
  });

const TYPES = [
  'application/json',
  'text/plain',
  'multipart/form-data',
  'multipart/form-data; boundary=b',
  'x',
];
const RAW = [
  '{',
  '{"__proto__":{}}',
  '['.repeat(20_000) + ']'.repeat(20_000),
  '--b\r\n\r\n',
  '--b\r\nContent-Disposition: form-data; name="file_obj"; filename="a"\r\n\r\ncut',
];
const rawBody = fc.oneof(fc.constantFrom(...RAW), fc.uint8Array()).map((bytes) => Buffer.from(bytes));

function withFields(body, fields) {
  if (!(body instanceof FormData)) return { ...body, ...fields };
  const form = new FormData();
  for (const [name, content] of [...body, ...Object.entries(fields)])
    form.append(
      name,
      content instanceof Blob || typeof content === 'string' ? content : JSON.stringify(content),
    );
  return form;
}

/** Each spoils one part of a good call, so that the rest gets past validation and into the handler. */
function spoiledCalls(route, rule, hash, made) {
  const good = callOf(route, rule, hash, made);
  const { parameters = [], requestBody } = route.operation;
  const named = (place) => parameters.filter((parameter) => parameter.in === place).map(({ name }) => name);
  const fields = Object.values(requestBody?.content ?? {}).flatMap(({ schema }) =>
    Object.keys(schema.properties ?? {}),
  );
  const encoded = text.map((part) => encodeURIComponent(part.toWellFormed()));

  const ways = [
    some(
      named('query').flatMap((name) => [name, `${name}[]`]),
      text,
    ).map((query) => {
      const url = new URL(good.url, assay.url);
      for (const [name, content] of Object.entries(query)) url.searchParams.set(name, content);
      return { ...good, url: url.href };
    }),
  ];
  if (named('path').length > 0) {
    const params = some(named('path'), fc.oneof(encoded, fc.constant('%zz')));
    ways.push(params.map((bad) => callOf(route, rule, hash, { ...made, url: undefined, ...bad })));
  }
  if (route.method !== 'GET') {
    const inFields = some(fields, value).map((bad) => ({ ...good, body: withFields(good.body, bad) }));
    ways.push(
      inFields,
      inFields,
      inFields,
      value.map((body) => ({ ...good, body })),
    );
    ways.push(
      fc
        .tuple(rawBody, fc.constantFrom(...TYPES))
        .map(([body, type]) => ({ ...good, body, headers: { 'content-type': type } })),
    );
  }
  const hasInput = parameters.length + fields.length > 0;
  return { calls: fc.oneof(...ways), numRuns: Number(process.env.MALFORMED_RUNS ?? (hasInput ? 40 : 6)) };
}

test('every route of the OpenAPI document has a rule in routes.ts', () => {
  expect([...routes.keys()].filter((name) => !RULES[name])).toEqual([]);
});

test.each(Object.entries(RULES))('%s never answers 500, and refuses in JSON', async (name, rule) => {
  const admin = await assay.account('admin');
  const file = await admin.scan(uniqueText());
  const { calls, numRuns } = spoiledCalls(
    routes.get(name),
    rule,
    file.sha1,
    await rule.make?.(admin, file, assay),
  );
  await fc.assert(
    fc.asyncProperty(calls, async (call) => {
      const { status, type } = await perform(admin, call);
      expect(status).toBeLessThan(500);
      if (status >= 400) expect(type).toContain('application/json');
    }),
    { seed: 4, numRuns, endOnFailure: true },
  );
});

test('nothing that those calls queued has failed on the server', async () => {
  await assay.idle();
  expect(assay.logLines.filter((line) => /"level":"error"|job failed/.test(line))).toEqual([]);
});
