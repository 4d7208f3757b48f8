import type { Likeness } from '../../../contract/schemas/similar';
import type { FileRow } from '../../core';
import type { Camelized } from '../../lib/keys';
import type { Listing, Loadable } from '../../lib/loadable';

export type SimilarFile = FileRow & Pick<Camelized<Likeness>, 'tlshDistance' | 'ssdeepScore' | 'sameImphash'>;

export interface SimilarState {
  /** Not in the URL, whose page number the file's tabs share. */
  page: number;
  files: Loadable<Listing<SimilarFile>>;
}
