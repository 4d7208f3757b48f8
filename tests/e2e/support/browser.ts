import { expect, test as base } from '@playwright/test';
import { watchForProblems, type Problems } from './problems';

/** A browser and no server. A test fails on any of the problems that `watchForProblems` collects. */
export const test = base.extend<{ problems: Problems }>({
  problems: [
    async ({ context }, use) => {
      const problems = await watchForProblems(context);
      // Time runs as usual, but a test can skip ahead: see `expectAfterPolling`.
      await context.clock.install();
      await use(problems);
      expect(problems.unexpected(), 'console errors').toEqual([]);
    },
    { auto: true },
  ],
});
