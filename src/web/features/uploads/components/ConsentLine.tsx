import type { ReactElement, ReactNode } from 'react';
import { selectConfig, useAppSelector } from '../../../core';
import { Note } from '../../../ui';

const linked = (label: string, url: string | null): ReactNode =>
  url ? (
    <a href={url} target="_blank" rel="noreferrer">
      {label}
    </a>
  ) : (
    label
  );

export function ConsentLine(): ReactElement {
  const { termsUrl, privacyUrl } = useAppSelector(selectConfig);
  return (
    <Note>
      By uploading, you agree to the {linked('Terms of Use', termsUrl)} and the{' '}
      {linked('Privacy Policy', privacyUrl)}. Please do not submit any personal information.
    </Note>
  );
}
