export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const SWEEP_EVERY_MS = 10 * MINUTE;

let clockCorrectionMs = 0;

/** Makes `now` follow another machine's clock, which is this much ahead of ours. */
export function setClockCorrection(milliseconds: number): void {
  clockCorrectionMs = milliseconds;
}

// Times are ISO 8601 text in UTC everywhere: it sorts, reads the same in any database, and is the wire format.
export const now = (): string => fromNow(0);
export const fromNow = (milliseconds: number): string =>
  new Date(Date.now() + clockCorrectionMs + milliseconds).toISOString();

/** At least 1, as `Retry-After` wants it. */
export const secondsUntil = (time: number): number => Math.max(1, Math.ceil((time - Date.now()) / SECOND));

export const startOfDay = (day: string): string => `${day}T00:00:00.000Z`;
export const endOfDay = (day: string): string => `${day}T23:59:59.999Z`;
