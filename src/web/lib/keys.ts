type CamelKey<Key> = Key extends 'tr_id'
  ? 'trID'
  : Key extends `${infer Head}_${infer Tail}`
    ? `${Head}${Capitalize<CamelKey<Tail>>}`
    : Key;

/** A wire type as the dashboard sees it, after `camelizeKeys`. */
export type Camelized<T> = T extends (infer Item)[]
  ? Camelized<Item>[]
  : T extends object
    ? { [Key in keyof T as CamelKey<Key>]: Camelized<T[Key]> }
    : T;

/** Any server may leave out or null any field, at any depth. */
export type Sparse<T> = T extends (infer Item)[]
  ? Sparse<Item>[]
  : T extends object
    ? { [Key in keyof T]?: Sparse<T[Key]> | null }
    : T;

/** What an api.ts may assume of an answer whose wire type is `T`. */
export type Answer<T> = Sparse<Camelized<T>>;

// A key of any other shape (a file name, a rule name, a hash, a `detections__gte` lookup) is left as it is.
const SNAKE_NAME = /^[a-z][a-z\d]*(_[a-z][a-z\d]*)+$/;
const CAMEL_NAME = /^[a-z][a-z\d]*([A-Z][a-z\d]*)+$/;
const TRID_SPELLINGS = ['trID', 'tr_id', 'trid', 'tr_i_d'];

export function toCamelCase(key: string): string {
  if (TRID_SPELLINGS.includes(key)) return 'trID';
  return SNAKE_NAME.test(key) ? key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()) : key;
}

export function toSnakeCase(key: string): string {
  if (key === 'trID') return 'tr_id';
  return CAMEL_NAME.test(key) ? key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`) : key;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

function convertKeys(value: unknown, convert: (key: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => convertKeys(item, convert));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [convert(key), convertKeys(item, convert)]),
  );
}

export const camelizeKeys = (value: unknown): unknown => convertKeys(value, toCamelCase);
export const snakeKeys = (value: unknown): unknown => convertKeys(value, toSnakeCase);
