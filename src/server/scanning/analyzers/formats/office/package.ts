import { Reader, ZipReader } from '@zip.js/zip.js';
import type { Source } from '../../source';
import type { Budget } from '../budget';

export interface PackagePart {
  path: string;
  read(): Promise<Buffer>;
}

class SourceReader extends Reader<Source> {
  constructor(private readonly source: Source) {
    super(source);
    this.size = source.size;
  }

  override readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    return Promise.resolve(new Uint8Array(this.source.read(offset, length)));
  }
}

/** The parts of a .docx, .xlsx or .pptx; none for any other zip. */
export async function readPackage(source: Source, budget: Budget): Promise<PackagePart[]> {
  const entries = await new ZipReader(new SourceReader(source), { useWebWorkers: false }).getEntries();
  const files = entries.filter((entry) => !entry.directory);
  if (!files.some(({ filename, encrypted }) => /^\[Content_Types\]\.xml$/i.test(filename) && !encrypted))
    return [];
  return files.map((entry) => ({
    path: entry.filename,
    async read() {
      const pieces: Uint8Array[] = [];
      const write = (piece: Uint8Array): void => {
        budget.spend(piece.length);
        pieces.push(piece);
      };
      await entry.getData(new WritableStream({ write }));
      return Buffer.concat(pieces);
    },
  }));
}
