import type { FileFacts, Sample } from '../types';
import { runAnalyzers, TEXT_ANALYZERS } from './analyzers';
import { attempt } from './attempt';
import { isPe, PeFile } from './formats/pe/file';
import { findIndicators } from './general/indicators';
import { readFileType } from './identity/fileType';
import { imphash } from './identity/imphash';
import { ssdeep } from './identity/ssdeep';
import { tlsh } from './identity/tlsh';
import { Source } from './source';

/** Rejects only when the file cannot be read: a parser that throws costs just its own fields. */
export const readFacts = ({ path }: Sample): Promise<FileFacts> =>
  Source.withFile(path, async (source) => {
    const pe = isPe(source) ? await attempt(() => new PeFile(source)) : null;
    return {
      ...(await readFileType(source, path)),
      creationTime: pe?.linkTime ?? null,
      imphash: pe && (await attempt(() => imphash(pe))),
      ssdeep: ssdeep(source),
      tlsh: tlsh(source),
      indicators: findIndicators(source, await runAnalyzers(TEXT_ANALYZERS, source)),
    };
  });
