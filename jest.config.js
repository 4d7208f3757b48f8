const { availableParallelism } = require('node:os');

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

// The API's and the stores' tests once more, unchanged, on PostgreSQL and S3.
const networked = suite('networked', {
  testMatch: ['<rootDir>/tests/{server/modules,server/stores,services/stores}/**/*.test.ts'],
  globals: { NETWORKED_STORES: true },
  globalSetup: '<rootDir>/tests/support/stores/setUp.ts',
  globalTeardown: '<rootDir>/tests/support/stores/tearDown.ts',
});

module.exports = {
  testTimeout: 60_000,
  // Jest would leave one core idle, and the tests spend much of their time waiting for child processes.
  maxWorkers: Math.min(availableParallelism(), 8),
  projects: [
    suite('web', {
      testEnvironment: 'jsdom',
      moduleNameMapper: {
        '\\.s?css$': '<rootDir>/tests/support/styles.js',
        '/startHashWorker$': '<rootDir>/tests/web/support/hashWorker.ts',
      },
    }),
    suite('server'),
    suite('services', { testPathIgnorePatterns: ['/tests/services/stores/'] }),
    // Only by name, so that `npx jest PATH` needs nothing but Node.
    ...(process.argv.includes('networked') ? [networked] : []),
  ],
};
