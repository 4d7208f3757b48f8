import { decodeText } from '../../../../../contract/text';
import type { PdfFile } from './file';
import { PdfDictionary, type PdfValue } from './syntax';

/** The text of a string or a stream. In an encrypted file there is none to read. */
export function textOf(pdf: PdfFile, value: PdfValue): string {
  if (pdf.isEncrypted) return '';
  const bytes =
    value instanceof PdfDictionary
      ? pdf.stream(value)
      : Buffer.from(typeof value === 'string' ? value : '', 'latin1');
  // Any number of objects may refer to one long text.
  pdf.budget.spend(bytes.length);
  return decodeText(bytes);
}

/** A file is named by a string, or by a dictionary with the name in Unicode, in the older form, or both. */
export const fileNameOf = (pdf: PdfFile, file: PdfValue): string =>
  textOf(pdf, file instanceof PdfDictionary ? (pdf.get(file, 'UF') ?? pdf.get(file, 'F')) : file);
