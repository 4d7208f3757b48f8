import { Refusal } from '../../platform/errors';
import type { Api } from '../../platform/http/api';
import { decodeText } from '../../platform/text';

const NOT_TEXT = new Refusal(
  'This is not a text file. Save a workbook as CSV, or copy the text out of a document and paste it.',
);

/** Lets a file be the whole body of these routes, and reads it as `{text}`. */
export function acceptTextFiles(api: Api): void {
  api.removeContentTypeParser('text/plain');
  api.addContentTypeParser<Buffer>('*', { parseAs: 'buffer' }, (_request, bytes, done) => {
    const text = decodeText(bytes);
    // A PDF's own identifiers look like MD5s, while the hashes on its pages are compressed.
    if (text.includes('\0') || text.startsWith('%PDF-')) done(NOT_TEXT);
    else done(null, { text });
  });
}
