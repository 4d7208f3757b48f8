/** Data that comes from the server. A refresh keeps the `loaded` state, so that nothing flickers. */
export type Loadable<T> =
  { status: 'loading' } | { status: 'loaded'; data: T } | { status: 'failed'; message: string };

export const LOADING = { status: 'loading' } as const;
export const loaded = <T>(data: T): Loadable<T> => ({ status: 'loaded', data });
export const failed = (message: string): Loadable<never> => ({ status: 'failed', message });
export const dataOf = <T>(loadable: Loadable<T>): T | null =>
  loadable.status === 'loaded' ? loadable.data : null;

/** One page of a list, and the length of the whole list. */
export interface Listing<Row> {
  rows: Row[];
  totalCount: number;
}

/** The server's complaints about a form, by field name. */
export type FieldErrors = Record<string, string>;
