import { Parser } from 'htmlparser2';
import { MIB } from '../../../../../contract/limits';

const UNSEEN = /^(script|style|title)$/;
const BLOCK = /^(br|p|div|tr|li|h[1-6]|table|blockquote|hr)$/;
const MAX_HTML_LENGTH = 4 * MIB;
// The parser's cost for each tag grows with the number of open ones.
const MAX_DEPTH = 1000;

export interface Anchor {
  text: string;
  href: string;
}

/** Where an element other than a link sends the reader or their input. */
function otherTarget(name: string, attributes: Record<string, string>): Anchor | undefined {
  const refresh =
    attributes['http-equiv']?.toLowerCase() === 'refresh' &&
    /url\s*=\s*['"]?([^'"]+)/i.exec(attributes.content ?? '');
  if (refresh) return { text: '(automatic redirect)', href: refresh[1] ?? '' };
  return name === 'form' && attributes.action ? { text: '(form)', href: attributes.action } : undefined;
}

/** What a reader would see of an HTML body, and its links. Nothing is rendered or fetched. */
export function readHtml(html: string): { text: string; anchors: Anchor[] } {
  const anchors: Anchor[] = [];
  let [text, base, isSeen, depth] = ['', '', true, 0];
  let open: Anchor | undefined;
  const parser = new Parser({
    onopentag(name, attributes) {
      if (++depth > MAX_DEPTH) parser.pause();
      if (UNSEEN.test(name)) isSeen = false;
      if (BLOCK.test(name)) text += '\n';
      if (name === 'base') base ||= attributes.href ?? '';
      if (/^(a|area)$/.test(name) && attributes.href)
        anchors.push((open = { text: '', href: attributes.href }));
      if (name === 'img' && open) open.text += attributes.alt || '(picture)';
      const other = otherTarget(name, attributes);
      if (other) anchors.push(other);
    },
    ontext(piece) {
      const words = isSeen ? piece.replace(/\s+/g, ' ') : '';
      text += words;
      if (open) open.text += words;
    },
    onclosetag(name) {
      depth--;
      if (UNSEEN.test(name)) isSeen = true;
      if (/^(a|area)$/.test(name)) open = undefined;
      text += name === 'td' ? ' ' : name !== 'br' && BLOCK.test(name) ? '\n' : '';
    },
  });
  parser.end(html.slice(0, MAX_HTML_LENGTH));
  const lines = text.split('\n').map((line) => line.trim());
  return {
    text: lines
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
    anchors: anchors.map(({ text, href }) => ({
      text: text.trim(),
      href: URL.parse(href, base || undefined)?.href ?? href.trim(),
    })),
  };
}
