import { Refusal } from '../../platform/errors';

export const STARTER_PACK = 'Starter pack';

/** Results are kept by engine name, so no two engines of any kind may share one. */
export function checkEngineName(name: string, taken: string[]): void {
  if (!/^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,63}$/u.test(name) || name !== name.trim()) {
    throw new Refusal('A name is up to 64 letters, digits, spaces, dots, dashes and underscores.');
  }
  const clash = taken.find((other) => other.toLowerCase() === name.toLowerCase());
  if (clash) throw new Refusal(`The name "${clash}" belongs to another engine. Choose a different one.`);
}
