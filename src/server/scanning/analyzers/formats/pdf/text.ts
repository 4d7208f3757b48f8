import { decodeText } from '../../../../platform/text';
import type { PdfFile } from './file';
import { PdfDictionary, type PdfValue } from './syntax';

/** The text of a string or a stream. In an encrypted file there is none to read. */
export function textOf(pdf: PdfFile, value: PdfValue): string {
  if (pdf.isEncrypted) return '';
  if (value instanceof PdfDictionary) return decodeText(pdf.stream(value));
  return typeof value === 'string' ? decodeText(Buffer.from(value, 'latin1')) : '';
}

/** A file is named by a string, or by a dictionary with the name in Unicode, in the older form, or both. */
export const fileNameOf = (pdf: PdfFile, file: PdfValue): string =>
  textOf(pdf, file instanceof PdfDictionary ? (pdf.get(file, 'UF') ?? pdf.get(file, 'F')) : file);
