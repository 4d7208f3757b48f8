import { isIP } from 'node:net';
import type { Indicator } from '../../../../contract/schemas/analysis';
import type { Reading } from '../analyzer';
import type { Source } from '../source';
import { hostOf, isDomain, isPlainAddress, isPlainDomain, isVocabularyHost } from './hosts';
import { searchedText, SEARCHED_BYTES } from './strings';

export const MAX_INDICATORS_OF_A_KIND = 200;

// Every scan runs these, so each starts at a rare character and only then looks back.
const URL_PATTERN = /:\/\/(?<=(https?|ftps?|wss?):\/\/)[!#-&(-;=?-[\]_a-z~]{3,1000}/gi;
const DOTTED_WORD = /\.(?=[a-z\d])(?<=(?:([\w.+-]{1,64})@)?(?<![\w.-])([\w-]{1,63})\.)[\w.-]{1,253}/gi;
const WIDE_RUN = /(?:\0[ -~]){6,2048}/g;
const CLOSERS: Record<string, string> = { ')': '(', ']': '[' };

/** Takes off what belongs to the sentence or the code around a URL. */
function trimUrl(url: string): string {
  const unopened = [...url.matchAll(/[)\]]/g)].find(({ 0: closer, index }) => {
    const before = url.slice(0, index);
    return before.split(CLOSERS[closer] ?? '').length === before.split(closer).length;
  });
  return url
    .slice(0, unopened?.index)
    .replace(/&(quot|lt|gt|apos);.*/, '')
    .replaceAll('&amp;', '&')
    .replace(/[.,;:!?*]{1,8}$/, '');
}

class Collector {
  private readonly found = {
    url: new Set<string>(),
    domain: new Set<string>(),
    ip: new Set<string>(),
    email: new Set<string>(),
  };

  get indicators(): Indicator[] {
    const kinds = Object.keys(this.found) as Indicator['kind'][];
    return kinds.flatMap((kind) => [...this.found[kind]].map((value) => ({ kind, value })));
  }

  search(text: string): void {
    for (const [rest, scheme = ''] of text.matchAll(URL_PATTERN))
      this.addUrl(trimUrl(scheme.toLowerCase() + rest));
    for (const { 0: rest, 1: user, 2: label = '', index } of text.matchAll(DOTTED_WORD)) {
      const word = (label + rest).replace(/[.-]{1,8}$/, '');
      const before = text.slice(Math.max(0, index - label.length - 12), index - label.length);
      // Percent-encoding, as in `%2Fexample.org`, would lend its digits to the name.
      if (before.endsWith('%')) continue;
      if (isPlainAddress(word, before)) this.add('ip', word);
      else if (user && isPlainDomain(word.toLowerCase())) this.addMailAddress(user, word.toLowerCase());
      else if (isPlainDomain(word) && text[index + rest.length] !== '(') this.addHost(word);
    }
  }

  private addUrl(url: string): void {
    const host = hostOf(url);
    if (host && this.addHost(host)) this.add('url', url);
  }

  private addMailAddress(user: string, domain: string): void {
    if (this.addHost(domain)) this.add('email', `${user.toLowerCase()}@${domain}`);
  }

  private addHost(host: string): boolean {
    const kind = isIP(host) ? 'ip' : isDomain(host) && !isVocabularyHost(host) && 'domain';
    if (kind) this.add(kind, host);
    return Boolean(kind);
  }

  private add(kind: Indicator['kind'], value: string): void {
    if (this.found[kind].size < MAX_INDICATORS_OF_A_KIND) this.found[kind].add(value);
  }
}

/** What the readings decoded comes first, so that a flood in the raw bytes cannot crowd it out. */
export function findIndicators(source: Source, readings: Reading[]): Indicator[] {
  const collector = new Collector();
  for (const { texts = [] } of readings) collector.search(texts.join('\n').slice(0, SEARCHED_BYTES));
  // A mail's transfer encoding breaks URLs in two, and the halves would be listed as if they were real.
  if (readings.some(({ view }) => view.mail)) return collector.indicators;
  const raw = searchedText(source);
  collector.search(raw);
  const wideRuns = Array.from(
    raw.matchAll(WIDE_RUN),
    ({ 0: run, index }) => withFirstLetter(raw, index) + run,
  );
  collector.search(wideRuns.join('\n').replaceAll('\0', ''));
  return collector.indicators;
}

/** The letter before a wide run's first zero, unless it is the end of an ASCII string. */
const withFirstLetter = (raw: string, zeroAt: number): string =>
  /(?<![ -~]{2})[ -~]$/.exec(raw.slice(Math.max(0, zeroAt - 3), zeroAt))?.[0] ?? '';
