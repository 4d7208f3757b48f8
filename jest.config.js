// Node can require these ES modules; Jest must transform them first.
const ESM_ONLY = [
  'content-disposition',
  'cookie',
  'file-type',
  'jose',
  'oauth4webapi',
  'openid-client',
  'strtok3',
  'token-types',
  'uint8array-extras',
  '@tokenizer',
  '@borewit',
];

const suite = (name, options) => ({
  displayName: name,
  roots: ['<rootDir>/src', '<rootDir>/tests'],
  testMatch: [`<rootDir>/tests/${name}/**/*.test.ts?(x)`],
  transformIgnorePatterns: [`/node_modules/(?!(${ESM_ONLY.join('|')})/)`],
  moduleNameMapper: { '^file-type$': require.resolve('file-type') },
  ...options,
});

module.exports = {
  testTimeout: 60_000,
  projects: [
    suite('web', {
      testEnvironment: 'jsdom',
      moduleNameMapper: { '\\.s?css$': '<rootDir>/tests/support/styles.js' },
    }),
    suite('server'),
    suite('services'),
  ],
};
