import { domainToASCII } from 'node:url';
import { parseHash, type Hash } from '../../../contract/hashes';
import { MAX_SEARCH_HASHES } from '../../../contract/limits';
import { undoDefanging } from '../../../contract/refang';
import { badField } from '../../platform/errors';
import { foldCase } from '../../platform/text';
import { toTag } from '../../scanning/tags';
import type { Criteria } from './filters';

/** What is not a hash matches nothing. */
export function parseHashes(values: string[]): Hash[] {
  const hashes = values.flatMap((value) => value.split(',')).flatMap((text) => parseHash(text) ?? []);
  if (hashes.length > MAX_SEARCH_HASHES) {
    throw badField(
      'hash',
      `A search takes at most ${MAX_SEARCH_HASHES} hashes, and this one has ${hashes.length}`,
    );
  }
  return hashes;
}

const plain = (text: string): string => text.trim().toLowerCase();
const indicator = (text: string): string => plain(undoDefanging(text));

function domain(text: string): string {
  const name = indicator(text).replace(/^\*?\.|\.$/g, '');
  return domainToASCII(name) || name;
}

/** An IPv6 address has many spellings, and the URL parser's is the one stored. */
function address(text: string): string {
  const ip = indicator(text).replace(/^\[|\]$/g, '');
  return URL.canParse(`http://[${ip}]`) ? new URL(`http://[${ip}]`).hostname.slice(1, -1) : ip;
}

/** Puts every text in the form in which files are stored and indexed. */
export const normalize = (criteria: Criteria): Criteria => ({
  ...criteria,
  tag: criteria.tag?.map(toTag),
  identity: criteria.identity?.map(plain),
  name: criteria.name?.map(foldCase),
  imphash: criteria.imphash?.map((text) => parseHash(text)?.value ?? text),
  domain: criteria.domain?.map(domain),
  url: criteria.url?.map(indicator),
  ip: criteria.ip?.map(address),
});
