import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

/** Below the range that the system gives to outgoing connections, so that none takes it before its server does. */
export function freePort(): Promise<number> {
  const port = randomInt(10_000, 32_000);
  return new Promise((resolve) => {
    const probe = createServer()
      .on('error', () => resolve(freePort()))
      .listen(port, '127.0.0.1', () => probe.close(() => resolve(port)));
  });
}
