import type { ReactNode } from 'react';
import { useAppSelector } from '../../../core';
import { ListedHashNotice } from '../../file';
import { selectSearchResults } from '../selectors';

/** A known-bad hash must not read as "nothing found" only because nobody uploaded its file. */
export function ListedHashes(): ReactNode {
  const results = useAppSelector(selectSearchResults);
  if (results.status !== 'loaded') return null;
  return results.data.listed?.map((listed) => <ListedHashNotice key={listed.hash} {...listed} />);
}
