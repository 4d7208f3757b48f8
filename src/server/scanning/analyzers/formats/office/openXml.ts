import { posix } from 'node:path';
import { Parser } from 'htmlparser2';
import type { OfficeAnalysis, Script } from '../../../../../contract/schemas/analysis';
import { decodeText } from '../../../../../contract/text';
import { Source } from '../../source';
import type { Budget } from '../budget';
import { isCompound, readCompound } from '../compound';
import type { PackagePart } from './package';
import { SHEET_MACRO_HEADING } from './workbook';
import { readVba } from './vba';

interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  text: string;
}

async function elementsOf(part: PackagePart | undefined, wanted: string): Promise<XmlElement[]> {
  const found: XmlElement[] = [];
  let open: XmlElement | undefined;
  const handler = {
    onopentag(name: string, attributes: Record<string, string>): void {
      if (name.replace(/^.*:/, '') === wanted) found.push((open = { name, attributes, text: '' }));
    },
    ontext: (text: string): void => void (open && (open.text += text)),
    onclosetag: (): void => (open = undefined),
  };
  if (part) new Parser(handler, { xmlMode: true }).end(decodeText(await part.read()));
  return found;
}

/** An Excel 4.0 macro sheet's formulas, after the names, such as Auto_Open, that start them. */
async function sheetMacro(sheet: PackagePart, workbook: PackagePart | undefined): Promise<Script> {
  const names = (await elementsOf(workbook, 'definedName')).map(
    ({ attributes, text }) => `${attributes.name}: ${text}`,
  );
  const formulas = (await elementsOf(sheet, 'f')).map(({ text }) => `=${text}`);
  return {
    name: posix.basename(sheet.path),
    source: [SHEET_MACRO_HEADING, ...names, ...formulas].join('\n'),
  };
}

// A part may have any name, so macros are found through the relationships, as Office finds them.
export async function readOpenXml(parts: PackagePart[], budget: Budget): Promise<OfficeAnalysis> {
  const byPath = new Map(parts.map((part) => [`/${part.path.toLowerCase()}`, part]));
  const document: OfficeAnalysis = { macros: [], references: [] };
  const projects = new Set(parts.filter(({ path }) => /vbaProject\.bin$/i.test(path)));
  for (const [path, part] of [...byPath].filter(([path]) => path.endsWith('.rels'))) {
    const folder = posix.dirname(posix.dirname(path));
    for (const { attributes } of await elementsOf(part, 'Relationship')) {
      const { Type: type = '', Target: target = '', TargetMode: mode } = attributes;
      const kind = posix.basename(type);
      const inner = byPath.get(posix.resolve(folder, target.toLowerCase()));
      if (mode === 'External') document.references.push({ kind, target });
      else if (inner && kind === 'vbaProject') projects.add(inner);
      else if (inner && kind.endsWith('Macrosheet')) {
        document.macros.push(
          await sheetMacro(inner, byPath.get(posix.join(folder, posix.basename(path, '.rels')))),
        );
      }
    }
  }
  for (const project of projects) {
    const source = Source.of(await project.read());
    if (isCompound(source)) document.macros = document.macros.concat(readVba(readCompound(source), budget));
  }
  return document;
}
