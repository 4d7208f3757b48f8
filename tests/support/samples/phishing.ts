import { join, u32, utf16 } from './bytes';
import { compoundFile } from './compound';

const HEADERS = [
  'Authentication-Results: mx.example.net; spf=fail (not permitted; see policy) smtp.mailfrom=mailer.example.org;',
  ' dkim=none; dmarc=fail header.from=bank.example.com',
  'Received: from mailer.example.org ([203.0.113.9]) by mx.example.net; Mon, 4 Mar 2024 09:12:00 +0000',
  'From: Example Bank <service@bank.example.com>',
  'To: ana@example.net',
  `Subject: =?UTF-8?B?${Buffer.from('Счёт № 7').toString('base64')}?=`,
].join('\r\n');

const WRAPPED = `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent('https://login.example.org/verify?id=7')}&amp;data=1`;
const HTML = `<html><style>p { color: red }</style><p>Dear customer,</p><p>Confirm your account at
<a href="${WRAPPED}">https://bank.example.com/account</a> today.</p><a href="https://www.example.com/help">Help</a></html>`;

/** A mail whose link shows one host and leads to another, in quoted-printable that breaks its URLs. */
export const phishingMail = (attachment = Buffer.from('Amount due: 7'), name = 'invoice.txt') =>
  Buffer.from(
    [
      HEADERS,
      'Content-Type: multipart/mixed; boundary=part',
      '',
      '--part',
      'Content-Type: text/html; charset=utf-8',
      'Content-Transfer-Encoding: quoted-printable',
      '',
      HTML.replaceAll('=', '=3D').replace('www.example.com/he', 'www.example.com/he=\r\n'),
      '--part',
      `Content-Disposition: attachment; filename="${name}"`,
      'Content-Type: application/octet-stream',
      'Content-Transfer-Encoding: base64',
      '',
      attachment.toString('base64'),
      '--part--',
    ].join('\r\n'),
  );

/** The same mail as Outlook saves it. */
export const phishingOutlookMail = (attachment = Buffer.from('Amount due: 7')) =>
  compoundFile({
    '__substg1.0_007D001F': utf16(`${HEADERS}\r\n\r\n`),
    '__substg1.0_0037001F': utf16('Счёт № 7'),
    '__substg1.0_10130102': HTML,
    '__attach_version1.0_#00000000/__substg1.0_3707001F': utf16('invoice.txt'),
    '__attach_version1.0_#00000000/__substg1.0_37010102': attachment,
  });

/** An Outlook message whose only body is HTML wrapped in RTF, compressed with literals alone. */
export function richOutlookMail(html = HTML) {
  const rtf = `{\\rtf1\\ansi\\ansicpg1252\\fromhtml1{\\*\\htmltag0 ${html.replace(/[{}]/g, '\\$&').replaceAll('\n', '\\par ')}}}`;
  const runs = join(rtf.match(/[^]{1,8}/g).map((run) => `\0${run}`));
  return compoundFile({
    '__substg1.0_10090102': join(u32(runs.length + 12, rtf.length), 'LZFu', u32(0), runs),
  });
}
