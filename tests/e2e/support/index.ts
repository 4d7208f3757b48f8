export { expect } from '@playwright/test';
export * from './actions';
export * from './appearance';
export { test } from './fixtures';
export * as samples from './samples';
