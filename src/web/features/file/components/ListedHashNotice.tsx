import type { ReactElement } from 'react';
import { Callout } from '../../../ui';
import type { HashListing } from '../types';

const namesOf = (lists: HashListing[]): string =>
  new Intl.ListFormat('en').format(lists.map(({ name }) => name));

/** For a hash that a list names and that nobody uploaded. A known-good list is no verdict, so it has no colour. */
export function ListedHashNotice({
  hash,
  lists,
}: {
  hash: string;
  lists: HashListing[];
}): ReactElement | null {
  if (lists.length === 0) return null;
  const [bad, good] = [lists.filter(({ isGood }) => !isGood), lists.filter(({ isGood }) => isGood)];
  const isBad = bad.length > 0;
  return (
    <Callout
      tone={isBad ? 'danger' : 'neutral'}
      title={isBad ? `Listed as known bad in ${namesOf(bad)}` : `Listed as known good in ${namesOf(good)}`}
    >
      <code>{hash}</code> was never uploaded, so it has not been scanned.
      {isBad && good.length > 0 && ` It is also listed as known good in ${namesOf(good)}.`}
    </Callout>
  );
}
