import type { MailLink } from '../../../../../contract/schemas/analysis';
import { hostOf, isPlainDomain } from '../../general/hosts';
import type { Anchor } from './html';

const MAX_WRAPPERS = 5;

/** Gateways and redirectors that carry the real address inside their own. */
const WRAPPERS: [host: RegExp, inner: (url: URL) => string | null | undefined][] = [
  [/\.safelinks\.protection\.(outlook\.com|office365\.us)$/, (url) => url.searchParams.get('url')],
  [/^linkprotect\.cudasvc\.com$/, (url) => url.searchParams.get('a')],
  [
    /^(www\.)?google\.com$/,
    (url) => (url.pathname === '/url' ? (url.searchParams.get('q') ?? url.searchParams.get('url')) : null),
  ],
  [/^urldefense(\.proofpoint)?\.com$/, (url) => /\/v3\/__(.+?)__;/.exec(url.href)?.[1] ?? proofpointV2(url)],
];

const proofpointV2 = (url: URL): string | undefined =>
  url.searchParams
    .get('u')
    ?.replaceAll('_', '/')
    .replace(/-([\dA-F]{2})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

function unwrap(href: string, depth = 0): string {
  const url = URL.parse(href);
  const inner = url && depth < MAX_WRAPPERS && WRAPPERS.find(([host]) => host.test(url.hostname))?.[1](url);
  return inner && hostOf(inner) ? unwrap(inner, depth + 1) : href;
}

/** The host that a link's text names, if the text is an address. */
function shownHost(text: string): string | null {
  if (/^https?:\/\//i.test(text)) return hostOf(unwrap(text));
  const [name = ''] = text.toLowerCase().split('/', 1);
  return isPlainDomain(name) ? name : null;
}

function toLink({ text, href }: Anchor): MailLink {
  const target = unwrap(href);
  const [shown, real] = [shownHost(text)?.replace(/^www\./, ''), hostOf(target)];
  const isMisleading = Boolean(shown && real && !`.${real}`.endsWith(`.${shown}`));
  return { text, target, wrapper: target === href ? null : hostOf(href), is_misleading: isMisleading };
}

/** Each link once, the misleading ones first. Those of the plain text are added where the HTML lacks them. */
export function readLinks(anchors: Anchor[], plainText: string): MailLink[] {
  const known = new Set(anchors.map(({ href }) => href));
  const written = Array.from(
    plainText.matchAll(/https?:\/\/[^\s<>"\]]{0,2000}[^\s<>"\].,;:!?)]/gi),
    ([href]) => href,
  )
    .filter((href) => !known.has(URL.parse(href)?.href ?? href))
    .map((href) => ({ text: '', href }));
  const links = [...anchors.filter(({ href }) => !href.startsWith('#')), ...written].map(toLink);
  const distinct = new Map(links.map((link) => [`${link.text} ${link.target}`, link]));
  return [...distinct.values()].sort((a, b) => Number(b.is_misleading) - Number(a.is_misleading));
}
