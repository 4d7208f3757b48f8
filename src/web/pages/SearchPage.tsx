import type { ReactElement } from 'react';
import { useAppSelector } from '../core';
import { ExportButtons } from '../features/export';
import {
  IgnoredTerms,
  ListedHashes,
  SearchBox,
  SearchResults,
  selectSearchResults,
} from '../features/search';
import { Page } from '../ui';

export default function SearchPage(): ReactElement {
  const results = useAppSelector(selectSearchResults);
  const hasMatches = results.status === 'loaded' && results.data.totalCount > 0;
  return (
    <Page
      title="Search"
      description="Look up files by hash, or by what the engines found in them."
      actions={hasMatches && <ExportButtons subject="search" />}
    >
      <SearchBox />
      <IgnoredTerms />
      <ListedHashes />
      <SearchResults />
    </Page>
  );
}
