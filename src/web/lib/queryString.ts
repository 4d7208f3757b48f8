/** `brackets` writes a list as `tag[]=a&tag[]=b`, `unindexed` as `tag=a&tag=b`. */
export type ArrayFormat = 'brackets' | 'unindexed';

type Value = string | number | boolean | null | undefined;

/** With its `?`, or empty when no variable has a value. */
export function toQueryString(variables: object, arrayFormat: ArrayFormat = 'brackets'): string {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(variables) as [string, Value | Value[]][]) {
    const name = Array.isArray(value) && arrayFormat === 'brackets' ? `${key}[]` : key;
    for (const item of [value].flat()) if (item != null) query.append(name, String(item));
  }
  return query.toString().replace(/^(?=.)/, '?');
}
