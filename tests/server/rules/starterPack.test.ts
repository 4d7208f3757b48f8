import { readdirSync, readFileSync } from 'node:fs';
import { useAssay } from '../../support/assay';
import { ORDINARY_DOCUMENTS, RULE_SAMPLES } from '../../support/samples/heuristics';

const assay = useAssay();
let analyst;
beforeAll(async () => (analyst = await assay.account()));

const SEVERITIES = new Map(
  readdirSync('rules')
    .flatMap((file) => [
      ...readFileSync(`rules/${file}`, 'utf8').matchAll(/^rule (\w+).*?severity = "(\w+)"/gms),
    ])
    .map(([, rule, severity]) => [rule, severity]),
);

async function scan(bytes, name?) {
  const details = await analyst.scan(bytes, { name });
  const [{ findings }] = await analyst.detections(details.sha1);
  return { ...details, rules: findings.map((finding) => finding.name) };
}

test('every rule has its samples and its row in the docs', () => {
  const documented = readFileSync('docs/starter-pack.md', 'utf8').match(/(?<=^\| `)\w+_\w+/gm);
  expect(Object.keys(RULE_SAMPLES).sort()).toEqual([...SEVERITIES.keys()].sort());
  expect(documented.sort()).toEqual([...SEVERITIES.keys()].sort());
});

test("every rule has its date, as the newest is shown for the pack's", () => {
  const rules = readdirSync('rules').map((file) => readFileSync(`rules/${file}`, 'utf8'));
  expect(rules.join('').match(/^ +date = "\d{4}-\d\d-\d\d"$/gm)).toHaveLength(SEVERITIES.size);
});

describe.each(Object.entries(RULE_SAMPLES))('%s', (rule, { matches, misses }) => {
  const severity = SEVERITIES.get(rule);

  test.each(matches.map((bytes) => [bytes]))(`matches sample %#, which is ${severity}`, async (bytes) => {
    const { rules, malware_status } = await scan(bytes);
    expect(rules).toContain(rule);
    expect(malware_status).toBe(severity === 'info' ? 'clean' : severity);
  });

  test.each(misses.map((bytes) => [bytes]))('leaves near miss %# clean', async (bytes) => {
    const { rules, malware_status } = await scan(bytes);
    expect(rules).not.toContain(rule);
    expect(malware_status).toBe('clean');
  });
});

test.each(Object.entries(ORDINARY_DOCUMENTS))('%s is clean', async (name, bytes) => {
  expect(await scan(bytes, name)).toMatchObject({ malware_status: 'clean', gaps: [] });
});

test('one trait alone tags a file', async () => {
  expect((await scan(ORDINARY_DOCUMENTS['budget.xlsm'])).tags).toEqual(['auto_run', 'macros']);
});
