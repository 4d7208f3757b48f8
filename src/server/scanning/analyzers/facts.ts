import type { FileFacts, Sample } from '../types';
import { readFileType } from './identity/fileType';
import { Source } from './source';

/** Rejects only when the file cannot be read: a reader that throws costs just its own fields. */
export const readFacts = ({ path }: Sample): Promise<FileFacts> =>
  Source.withFile(path, async (source) => ({
    ...(await readFileType(source, path)),
    creationTime: null,
    imphash: null,
    ssdeep: null,
    tlsh: null,
  }));
