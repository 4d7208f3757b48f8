import type { ReactElement } from 'react';
import { useAppSelector } from '../../../core';
import { Callout, HostileText } from '../../../ui';
import { selectIgnoredTerms } from '../selectors';

// A pasted paragraph is hundreds of words that are not hashes.
const TERMS_SHOWN = 6;

/** Names what the search left out, so that a wider result never passes for the narrow one. */
export function IgnoredTerms(): ReactElement | null {
  const terms = useAppSelector(selectIgnoredTerms);
  if (terms.length === 0) return null;
  return (
    <Callout tone="warning" role="status">
      <strong>Ignored: </strong>
      {terms.slice(0, TERMS_SHOWN).map(({ text, reason }, index) => (
        <span key={index}>
          {index > 0 && '; '}
          <code>
            <HostileText text={text} />
          </code>{' '}
          ({reason})
        </span>
      ))}
      {terms.length > TERMS_SHOWN && `; and ${terms.length - TERMS_SHOWN} more`}
    </Callout>
  );
}
