import type { OutsideLink } from '../../contract/config';
import { parseHash } from '../../contract/hashes';

const PLACEHOLDER = /\{(hash|md5|sha1|sha256)\}/g;

/** The links for a file with these hashes. One that needs a kind of hash that is not among them is left out. */
export function fillLinks(links: readonly OutsideLink[], hashes: readonly (string | null)[]): OutsideLink[] {
  const known = hashes
    .flatMap((text) => parseHash(text ?? '') ?? [])
    .sort((a, b) => b.value.length - a.value.length);
  const valueOf = (name: string): string | undefined =>
    known.find(({ kind }) => name === 'hash' || name === kind)?.value;
  return links
    .map(({ name, url }) => ({
      name,
      url: url.replace(PLACEHOLDER, (whole, kind: string) => valueOf(kind) ?? whole),
    }))
    .filter(({ url }) => !url.match(PLACEHOLDER));
}
