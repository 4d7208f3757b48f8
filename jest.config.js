const suite = (name, options) => ({
  displayName: name,
  roots: ['<rootDir>/src', '<rootDir>/tests'],
  testMatch: [`<rootDir>/tests/${name}/**/*.test.ts?(x)`],
  ...options,
});

module.exports = {
  testTimeout: 60_000,
  projects: [suite('web', { testEnvironment: 'jsdom' }), suite('server'), suite('services')],
};
