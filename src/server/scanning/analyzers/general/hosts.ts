import { isIP } from 'node:net';

// Outside a URL, `setup.py`, `libc.so` and `user.name` would all pass for domains, so only these endings count.
const PLAIN_ENDINGS = new Set(
  `com net org edu gov mil info biz io co me tv su ru cn ua by kz ir kp kr jp tw hk vn th uk de fr nl eu ch cz se dk fi
  es pt ro hu tr br mx ar ca us au nz za ng tk ga cf gq pw ws xyz top icu club site online shop store tech vip cyou
  buzz sbs cfd onion`.split(/\s+/),
);

// These name XML vocabularies. They stand in most documents and programs, and nothing ever calls them.
const VOCABULARY_HOST =
  /^(schemas\.(microsoft\.com|openxmlformats\.org|xmlsoap\.org|android\.com)|(www\.)?(w3|xfa|aiim)\.org|ns\.adobe\.com|purl\.org)$/;

const DOMAIN = /^(?=.{4,253}$)(?:[a-z\d_][a-z\d_-]{0,62}\.)+(?:[a-z]{2,24}|xn--[a-z\d-]{2,59})$/;

export const isDomain = (name: string): boolean => DOMAIN.test(name);

export const isVocabularyHost = (host: string): boolean => VOCABULARY_HOST.test(host);

/** Whether a dotted word that stands alone is a domain. Mixed case, as in `System.Net`, is taken for code. */
export function isPlainDomain(word: string): boolean {
  const name = word.toLowerCase();
  const labels = name.split('.');
  const isLongEnough = labels.slice(0, -1).some((label) => label.length >= 3);
  return word === name && PLAIN_ENDINGS.has(labels.at(-1) ?? '') && isLongEnough && isDomain(name);
}

/** Version numbers and object identifiers have the same shape as an address. */
export const isPlainAddress = (word: string, textBefore: string): boolean =>
  isIP(word) === 4 && !/^(0|255|2\.5|1\.3)\.|\.0$/.test(word) && !/(version|\bv)\W{0,4}$/i.test(textBefore);

/** The host that a browser would call, in lower case and punycode, with any disguise of an address undone. */
export const hostOf = (url: string): string | null =>
  URL.parse(url)
    ?.hostname.replace(/^\[|[\].]$/g, '')
    .toLowerCase() || null;
