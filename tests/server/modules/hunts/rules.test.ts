import { writeFileSync } from 'node:fs';
import { MAX_HUNT_RULES_BYTES, MAX_HUNTS } from '../../../../src/contract/limits';
import { now } from '../../../../src/server/platform/time';
import { useAssay } from '../../../support/assay';
import { HUNTS, makeHunt, ruleFor } from '../../../support/hunts';

const assay = useAssay();
let ana;
beforeAll(async () => void (ana = await assay.account()));

const check = (rules) => ana.ok('POST', `${HUNTS}check/`, { rules });
const refusalOf = async (rules) => (await ana.post(HUNTS, { name: 'A', rules })).body.fields.rules;

const FAULTY = [
  'rule A { condition: true }',
  'rule B {',
  '  condition:',
  '    $missing',
  '}',
  'rule C { oops }',
];

test.each([
  ['Unix', FAULTY.join('\n')],
  ['Windows', `\uFEFF${FAULTY.join('\r\n')}`],
])('each error comes with its line, in text from %s', async (_system, rules) => {
  expect((await check(rules)).problems).toEqual([
    { line: 4, message: expect.stringContaining('$missing') },
    { line: 6, message: expect.stringContaining('syntax error') },
  ]);
  expect(await refusalOf(rules)).toMatch(/^Line 4: /);
});

test('modules and the usual external variables compile', async () => {
  const rules = 'import "pe"\nrule A { condition: pe.is_pe and extension == ".exe" }';
  expect(await check(rules)).toEqual({ rule_count: 1, problems: [] });
});

test.each(['include "%"', 'include /* hidden */ "%"', 'include "hunt"'])(
  '%s is refused, and reads nothing',
  async (directive) => {
    const file = `${assay.platform.settings.dataDir}/other.yar`;
    writeFileSync(file, 'rule Included { condition: true }');
    const rules = `rule A { condition: true }\n${directive.replace('%', file)}`;
    const { problems, rule_count } = await check(rules);
    expect(problems).toEqual([{ line: 2, message: expect.stringContaining('include') }]);
    expect(rule_count).toBeLessThan(2);
    expect(await refusalOf(rules)).toMatch(/^Line 2: /);
  },
);

test('rules that could never match, or are too long, are refused', async () => {
  expect(await refusalOf('// nothing')).toMatch(/at least one rule/);
  expect(await refusalOf('private rule A { condition: true }')).toMatch(/not private/);
  expect(await refusalOf(ruleFor('a').padEnd(MAX_HUNT_RULES_BYTES + 1))).toMatch(/at most 1 MiB/);
});

test('a refused change leaves the hunt as it was', async () => {
  const hunt = await makeHunt(ana, ruleFor('first'));
  expect((await ana.patch(hunt.path, { name: 'New', rules: 'rule' })).status).toBe(400);
  expect((await ana.patch(hunt.path, { name: ' ', rules: ruleFor('second') })).status).toBe(400);
  expect(await hunt.read()).toMatchObject({ name: 'Loaders', rules: ruleFor('first'), is_live: true });
});

test('a hunt is listed for its owner alone, until it is deleted', async () => {
  const [owner, admin] = [await assay.account(), await assay.account('admin')];
  const hunt = await makeHunt(owner, ruleFor('a'), { is_live: false });
  expect((await owner.ok('GET', HUNTS)).results).toMatchObject([
    { id: hunt.id, is_live: false, match_count: 0, retro: null },
  ]);
  expect((await admin.ok('GET', HUNTS)).count).toBe(0);
  expect((await admin.delete(hunt.path)).status).toBe(404);
  await owner.ok('DELETE', hunt.path);
  expect((await owner.ok('GET', HUNTS)).count).toBe(0);
});

test('an account has a limit of hunts', async () => {
  const owner = await assay.account();
  const hunt = { account_id: owner.id, name: 'A', rules: ruleFor('a'), created_at: now() };
  await assay.platform.database.sql.insertInto('hunts').values(Array(MAX_HUNTS).fill(hunt)).execute();
  expect((await owner.post(HUNTS, hunt)).body.detail).toBe('You have reached the limit of 100 hunts.');
});
