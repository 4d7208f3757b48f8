import { KeyRound } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SingleSignOnFailure } from '../../../../contract/config';
import { selectConfig, useAppSelector } from '../../../core';
import { ButtonAnchor, Callout, Stack } from '../../../ui';
import { selectSingleSignOnFailure } from '../selectors';
import styles from './SingleSignOn.module.scss';

// The address carries only a word, so that nobody can make this page say what they like.
const FAILURES = new Map<string | null, string>(
  Object.entries({
    failed: 'Single sign-on did not complete. Please try again, or tell an administrator.',
    unverified: 'Your provider has not verified your email address, so it cannot sign you in here.',
    refused: 'Your email address has no active account here. Ask an administrator for one.',
  } satisfies Record<SingleSignOnFailure, string>),
);

export function SingleSignOn(): ReactElement | null {
  const { apiBase, signIn } = useAppSelector(selectConfig);
  const failure = FAILURES.get(useAppSelector(selectSingleSignOnFailure));
  if (!signIn.singleSignOn) return null;
  return (
    <Stack>
      {failure && (
        <Callout tone="danger" role="alert">
          {failure}
        </Callout>
      )}
      <ButtonAnchor
        href={signIn.singleSignOnUrl ?? `${apiBase}/dashboard/auth/sso/`}
        size="large"
        icon={KeyRound}
      >
        {`Continue with ${signIn.singleSignOn}`}
      </ButtonAnchor>
      <p className={styles.divider}>or</p>
    </Stack>
  );
}
