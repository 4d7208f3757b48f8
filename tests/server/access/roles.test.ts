import { hasRole } from '../../../src/contract/roles';
import { useAssay } from '../../support/assay';
import { uniqueText } from '../../support/samples/unique';
import { useWebServer } from '../../support/webServer';
import { callOf, documentedRoutes, perform, type Rule } from './calls';
import { RULES } from './routes';

const absentProvider = useWebServer((_request, response) => response.writeHead(503).end());
const assay = useAssay(() => ({ ASSAY_OIDC_ISSUER: absentProvider.url, ASSAY_OIDC_CLIENT_ID: 'assay' }));
let routes;
beforeAll(async () => void (routes = await documentedRoutes(assay)));

function expectedStatus(rule: Rule, role, isOwner: boolean) {
  if (rule.role !== 'public') {
    if (!role) return 401;
    if (!hasRole(role, rule.role)) return 403;
    if (rule.othersGet && !isOwner) return rule.othersGet;
  }
  return rule.status ?? 200;
}

test('every route of the OpenAPI document has a rule in routes.ts', () => {
  expect(Object.keys(RULES).sort()).toEqual([...routes.keys()].sort());
});

test.each(Object.entries(RULES))('%s', async (name, rule) => {
  const owner = await assay.account();
  const callers = [
    ['nobody', assay.nobody, undefined],
    ['a viewer', await assay.account('viewer'), 'viewer'],
    ['another analyst', await assay.account(), 'analyst'],
    ['an administrator', await assay.account('admin'), 'admin'],
    ['the owner', owner, 'analyst'],
  ] as const;
  const prepare = async () => {
    const file = await owner.scan(uniqueText());
    return callOf(routes.get(name), rule, file.sha1, await rule.make?.(owner, file, assay));
  };

  const [actual, expected] = [{}, {}];
  let call;
  for (const [who, caller, role] of callers) {
    call ??= await prepare();
    actual[who] = (await perform(caller, call)).status;
    expected[who] = expectedStatus(rule, role, caller === owner);
    // A change may have used up what it was about.
    if (call.method !== 'GET' && actual[who] < 400) call = undefined;
  }
  expect(actual).toEqual(expected);
});
