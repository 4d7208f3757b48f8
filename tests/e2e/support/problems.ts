import type { BrowserContext } from '@playwright/test';

/** Collects what no page may do: log an error, throw, or break the Content Security Policy. */
export async function watchForProblems(context: BrowserContext) {
  const seen: string[] = [];
  const allowed: RegExp[] = [];

  await context.addInitScript(() =>
    document.addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) =>
      console.error(`CSP violation: ${violatedDirective} ${blockedURI}`),
    ),
  );
  context.on('weberror', (error) => seen.push(String(error.error().stack)));
  context.on('console', (message) => {
    if (message.type() === 'error') seen.push(`${message.text()} at ${message.location().url}`);
  });

  return {
    /** Chromium logs every failed request, so a test that provokes a 404 says `allow(/status of 404/)`. */
    allow: (...patterns: RegExp[]) => void allowed.push(...patterns),
    unexpected: () => seen.filter((problem) => !allowed.some((pattern) => pattern.test(problem))),
  };
}

export type Problems = Awaited<ReturnType<typeof watchForProblems>>;
