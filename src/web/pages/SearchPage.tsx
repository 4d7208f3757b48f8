import type { ReactElement } from 'react';
import { IgnoredTerms, ListedHashes, SearchBox, SearchResults } from '../features/search';
import { Page } from '../ui';

export default function SearchPage(): ReactElement {
  return (
    <Page title="Search" description="Look up files by hash, or by what the engines found in them.">
      <SearchBox />
      <IgnoredTerms />
      <ListedHashes />
      <SearchResults />
    </Page>
  );
}
