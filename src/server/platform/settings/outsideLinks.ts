import type { OutsideLink } from '../../../contract/config';
import { mustBe } from './parsers';
import type { SettingsReader } from './reader';

const DEFAULT_LINKS: OutsideLink[] = [
  { name: 'VirusTotal', url: 'https://www.virustotal.com/gui/file/{hash}' },
  { name: 'MalwareBazaar', url: 'https://bazaar.abuse.ch/sample/{sha256}/' },
];

function parseLink(text: string): OutsideLink {
  const [, name, url] =
    /^\s*([^=]*[^=\s])\s*=\s*(https?:\/\/\S*\{(?:hash|md5|sha1|sha256)\}\S*)\s*$/.exec(text) ?? [];
  return name && url && URL.canParse(url)
    ? { name, url }
    : mustBe('links such as Name=https://example.org/{sha256}, with commas between them');
}

/** An empty value means no links. */
export const readOutsideLinks = (reader: SettingsReader): OutsideLink[] =>
  reader.read('ASSAY_OUTSIDE_LINKS', (value) => value.split(',').map(parseLink)) ??
  (reader.isEmpty('ASSAY_OUTSIDE_LINKS') ? [] : DEFAULT_LINKS);
