import fc from 'fast-check';
import { camelizeKeys, snakeKeys, toCamelCase, toSnakeCase } from '../../../src/web/lib/keys';

const SEEDED = { seed: 7, numRuns: 300 };

test.each([
  ['job_uuid', 'jobUuid'],
  ['sha1', 'sha1'],
  ['sha256', 'sha256'],
  ['md5', 'md5'],
  ['file_sha1', 'fileSha1'],
  ['detections__gte', 'detections__gte'],
  ['tr_id', 'trID'],
])('%s on the wire is %s in the dashboard', (wire, name) => {
  expect([toCamelCase(wire), toSnakeCase(name)]).toEqual([name, wire]);
});

test.each(['trID', 'trid', 'tr_i_d'])('%s is read as trID too', (wire) => {
  expect(toCamelCase(wire)).toBe('trID');
});

test.each(['SUSP_Macro_1', 'my_file.exe', 'Content-Type', 'ClamAV', '_private', 'счёт_7', '__proto__'])(
  'the key %s is data, and stays',
  (key) => {
    const value = JSON.parse(`{"${key}": {"a": 1}}`);
    expect([camelizeKeys(value), snakeKeys(value)].map((converted) => Object.keys(converted))).toEqual([
      [key],
      [key],
    ]);
  },
);

test('a Blob stays a Blob', () => {
  const blob = new Blob(['PK']);
  expect(camelizeKeys({ the_file: blob }).theFile).toBe(blob);
});

test('wire data of any depth survives the round trip, and no value is touched', () => {
  const key = fc.stringMatching(/^[a-s][a-z\d]{0,4}(_[a-z][a-z\d]{0,4}){0,3}$/);
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(key, fc.integer(), fc.constant(null)),
      fc.array(tie('data'), { maxLength: 3 }),
      fc.dictionary(key, tie('data'), { maxKeys: 3 }),
    ),
  }));
  const leaves = (value) =>
    value && typeof value === 'object' ? Object.values(value).flatMap(leaves) : [value];
  const property = fc.property(data, (wire) => {
    const camel = camelizeKeys(wire);
    expect(JSON.stringify(camel)).not.toMatch(/_\w*":/);
    expect(leaves(camel)).toEqual(leaves(wire));
    expect(snakeKeys(camel)).toEqual(wire);
  });
  fc.assert(property, SEEDED);
});
