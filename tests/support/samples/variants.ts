import { noise } from './bytes';

/** Text that is the same for one `family`, except for `mark`, which overwrites a part of it. */
export function variantOf(family: string, mark: string) {
  const text = noise(6000, family).toString('base64').replace(/.{60}/g, '$&\n');
  return text.slice(0, 4000) + mark + text.slice(4000 + mark.length);
}
