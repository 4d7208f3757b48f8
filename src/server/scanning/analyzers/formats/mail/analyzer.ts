import type { Analyzer } from '../../analyzer';
import { readAuthentication } from './authentication';
import { readHtml } from './html';
import { readLinks } from './links';
import { readMail } from './message';

// Identifiers and signatures look like addresses and are none.
const HEADER_WITH_ADDRESSES = /^(from|sender|reply-to|return-path|received|subject|x-originating-ip)$/i;

export const mailAnalyzer: Analyzer = {
  noun: 'mail',
  async read(source) {
    const mail = await readMail(source);
    if (!mail) return null;
    const { headers, text, html } = mail;
    const shown = readHtml(html);
    const links = readLinks(shown.anchors, text);
    // Mail programs show the HTML, and a phisher may put other words in the plain text.
    const body = shown.text || text.trim();
    const addresses = headers
      .filter(({ name }) => HEADER_WITH_ADDRESSES.test(name))
      .map(({ value }) => value);
    return {
      view: { mail: { headers, authentication: readAuthentication(headers), links, body } },
      texts: [...links.map(({ target }) => target), ...addresses, text, html],
    };
  },
};
