import { parseSettings } from '../../../src/server/platform/settings/settings';

const read = (ASSAY_S3_URL: string) => parseSettings({ ASSAY_S3_URL }).s3;

test.each([
  ['s3://samples', { bucket: 'samples', prefix: '' }],
  ['s3://samples/a/b/?region=eu-west-1', { bucket: 'samples', prefix: 'a/b/', region: 'eu-west-1' }],
  [
    'https://KEY:se%2Fcr+et@s3.example.org:9000/samples/assay',
    {
      endpoint: 'https://s3.example.org:9000',
      bucket: 'samples',
      prefix: 'assay/',
      credentials: { accessKeyId: 'KEY', secretAccessKey: 'se/cr+et' },
    },
  ],
])('%s is read', (url, location) => {
  expect(read(url)).toEqual(location);
});

test.each([
  'https://s3.example.org',
  'https://KEY@s3.example.org/samples',
  'https://KEY:hun/ter2@s3.example.org/samples',
  'https://KEY:12/hunter2@s3.example.org/samples',
  'https://KEY:hunter%2@s3.example.org/samples',
  'ftp://s3.example.org/samples',
])('%s is refused, and not repeated', (url) => {
  expect(() => read(url)).toThrow(/^ASSAY_S3_URL must be https:\/\/KEY:SECRET@HOST\/BUCKET [^"]*encoded\.$/);
});
