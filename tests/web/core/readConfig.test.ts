import { readConfig } from '../../../src/web/core/config/readConfig';

const read = (settings: object) =>
  readConfig(JSON.stringify({ apiUrl: '', ...settings }), 'https://dash.test/intel/');

test('with apiUrl alone, everything else has its default', () => {
  expect(read({ apiUrl: 'https://api.test' })).toEqual({
    apiBase: 'https://api.test/api/v3',
    supportEmail: null,
    archivePassword: 'infected',
    termsUrl: null,
    privacyUrl: null,
    reportIssueUrl: null,
    metricsUrl: 'http://localhost:7077',
    upload: { accept: [] },
    signIn: { mail: true, singleSignOn: null },
    outsideLinks: [],
    features: [],
  });
});

test.each([
  [{ apiUrl: '' }, 'https://dash.test/intel/api/v3'],
  [{ apiUrl: '/' }, 'https://dash.test/api/v3'],
  [{ apiUrl: ' https://api.test/ ' }, 'https://api.test/api/v3'],
  [{ apiUrl: 'https://api.test/api/v2/' }, 'https://api.test/api/v2'],
  [{ apiUrl: 'https://api.test', apiVersion: '2' }, 'https://api.test/api/v2'],
])('%j puts the API at %s', (settings, apiBase) => {
  expect(read(settings).apiBase).toBe(apiBase);
});

test('a list may be one text, and a number may be in quotes', () => {
  expect(read({ features: 'Notes, hunts', upload: { accept: '.EXE', maxBytes: '1024' } })).toMatchObject({
    features: ['notes', 'hunts'],
    upload: { accept: ['.exe'], maxBytes: 1024 },
  });
});

test.each([
  [{ apiUrl: null }, 'apiUrl is missing'],
  [{ apiUrl: 'api.example.org' }, 'apiUrl must be an http(s) address or a path'],
  [{ termsUrl: 'javascript:alert(1)' }, 'termsUrl must be an http(s) address or a path'],
  [{ apiVersion: 'n/a' }, 'apiVersion must be 2 or 3, and is "n/a".'],
  [{ upload: { maxBytes: '10 MB' } }, 'upload.maxBytes must be a number of bytes'],
  [{ outsideLinks: [{ name: 'x', url: 'javascript:{hash}' }] }, 'outsideLinks must be a list of links'],
  [{ features: { notes: true } }, 'features must be a list of strings'],
])('%j is refused by name', (settings, message) => {
  expect(() => read(settings)).toThrow(message);
});

test.each([
  ['{ "apiUrl": "", }', 'It is not valid JSON.'],
  ['', 'It is not valid JSON.'],
  ['[]', 'It must hold one JSON object.'],
  ['<!doctype html>', 'The host answered with a web page instead.'],
])('the text %j is refused with its cause', (text, message) => {
  expect(() => readConfig(text, 'https://dash.test/')).toThrow(message);
});
