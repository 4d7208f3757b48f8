import { TooManyRequests } from '../../platform/errors';
import { fromNow, MINUTE, secondsUntil } from '../../platform/time';
import type { AuthRepository } from './repository';

const WINDOW_MINUTES = 15;

const LIMITS = {
  linksToEmail: { max: 10, of: 'sign-in links for one e-mail address' },
  linksFromAddress: { max: 100, of: 'sign-in links from one network address' },
  failuresFromAddress: { max: 30, of: 'failed sign-ins from one network address' },
};

/** Counts an attempt, and throws past the limit. Counters are in the database, so all processes share them. */
export async function countAttempt(
  repository: AuthRepository,
  limit: keyof typeof LIMITS,
  who: string,
): Promise<void> {
  const { max, of } = LIMITS[limit];
  const { count, expires_at } = await repository.countAttempt(
    `${limit} ${who}`,
    fromNow(WINDOW_MINUTES * MINUTE),
  );
  if (count > max) {
    throw new TooManyRequests(
      `${max} ${of} in ${WINDOW_MINUTES} minutes`,
      secondsUntil(Date.parse(expires_at)),
    );
  }
}
