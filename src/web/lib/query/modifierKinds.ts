import type { Feature } from '../../../contract/config';
import type { SearchFilters } from '../../../contract/schemas/search';

/** Turns a modifier's value into filters; null when the value is of no use. */
export type ReadValue = (value: string) => SearchFilters | null;

export interface Modifier {
  read: ReadValue;
  /** Said when the value is ignored. */
  expects: string;
  /** Words after the value belong to it, up to the next modifier. */
  takesList?: boolean;
  /** The modifier is known only where config.json lists this among its `features`. */
  needs?: Feature;
}

export const splitList = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

/** `5` is exactly, `+5` or `5+` at least, and `-5` or `5-` at most. */
export const readBounded =
  (filter: 'detections' | 'size', readNumber: (text: string) => number | null): ReadValue =>
  (value) => {
    const sign = /^[+-]|[+-]$/.exec(value)?.[0];
    const number = readNumber(sign ? value.replace(sign, '') : value);
    if (number === null) return null;
    if (!sign) return { [filter]: number };
    return { [`${filter}__${sign === '+' ? 'gte' : 'lte'}`]: number };
  };

export const textModifier = (
  filter: 'identity' | 'name' | 'type' | 'domain' | 'url' | 'ip',
  expects: string,
): Modifier => ({ read: (text) => (text ? { [filter]: [text] } : null), expects });
