import { deflateSync } from 'node:zlib';
import { join } from './bytes';

export const rawStream = (bytes: Buffer | string, entries = '') =>
  join(`<< /Length ${bytes.length} ${entries} >>\nstream\n`, bytes, '\nendstream');

export const deflatedStream = (bytes: Buffer | string, entries = '') =>
  rawStream(deflateSync(bytes), `/Filter /FlateDecode ${entries}`);

/** Objects, by number, packed into one compressed object. */
export function objectStream(objects: Record<number, string>) {
  let body = '';
  const index = Object.entries(objects).map(([id, object]) => {
    const entry = `${id} ${body.length} `;
    body += `${object}\n`;
    return entry;
  });
  return deflatedStream(
    index.join('') + body,
    `/Type /ObjStm /N ${index.length} /First ${index.join('').length}`,
  );
}

/** A one-page PDF. `objects` are numbered from 5; `catalog`, `page` and `trailer` add entries to those dictionaries. */
export function pdfFile({ catalog = '', page = '', trailer = '', objects = [] } = {}) {
  const all = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R ${page} >>`,
    deflatedStream('BT 72 770 Td (Minutes) Tj ET'),
    ...objects,
  ];
  let file = join('%PDF-1.7\n');
  const rows = all.map((object, index) => {
    const row = `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file = join(file, `${index + 1} 0 obj\n`, object, '\nendobj\n');
    return row;
  });
  const table = `xref\n0 ${all.length + 1}\n0000000000 65535 f \n${rows.join('')}`;
  return join(
    file,
    table,
    `trailer\n<< /Size ${all.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`,
  );
}

export const pdfThatOpensWith = (action: string, ...objects) =>
  pdfFile({ catalog: '/OpenAction 5 0 R', objects: [action, ...objects] });

export const pdfWithScript = (source: string) =>
  pdfThatOpensWith('<< /S /JavaScript /JS 6 0 R >>', deflatedStream(source));

export const pdfWithButton = (action: string) =>
  pdfFile({ page: `/Annots [<< /Subtype /Link /A ${action} >>]` });

export const pdfWithAttachment = (name: string, bytes: Buffer) =>
  pdfFile({
    catalog: `/Names << /EmbeddedFiles << /Names [(a) << /F (${name}) /EF << /F 5 0 R >> >>] >> >>`,
    objects: [deflatedStream(bytes, '/Type /EmbeddedFile')],
  });

/** A form as Acrobat makes them: a version check at the start, a calculated field, and a button that submits. */
export const scriptedForm = () =>
  pdfFile({
    catalog: '/AcroForm << /Fields [6 0 R 7 0 R] >> /Names << /JavaScript << /Names [(check) 5 0 R] >> >>',
    objects: [
      '<< /S /JavaScript /JS (if (app.viewerVersion < 9) app.launchURL("https://www.example.org/reader/update");) >>',
      '<< /FT /Tx /T (total) /AA << /C << /S /JavaScript /JS (event.value = eval(this.getField("net").value) * 1.2;) >> >> >>',
      '<< /FT /Btn /T (send) /A << /S /SubmitForm /F << /FS /URL /F (https://forms.example.org/submit) >> >> >>',
    ],
  });
