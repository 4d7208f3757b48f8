import type { FileRow } from '../../core';
import type { Listing, Loadable } from '../../lib/loadable';

/** `recent`: the query is empty, so the recent searches show. `invalid`: nothing was sent. */
export type SearchResults =
  { status: 'recent' } | { status: 'invalid'; message: string } | Loadable<Listing<FileRow>>;

export interface SearchState {
  /** The text in the box. The query that is in force is in the URL. */
  draft: string;
  results: SearchResults;
  recent: Loadable<Listing<FileRow>>;
}
