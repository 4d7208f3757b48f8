import type { ReactElement } from 'react';
import { IfFeature, useAppSelector } from '../core';
import { SingleSignOn } from '../features/account';
import { selectIsExchangingToken, SignInForm } from '../features/auth';
import { Logo, Note } from '../ui';
import styles from './SignInPage.module.scss';

export default function SignInPage(): ReactElement | null {
  if (useAppSelector(selectIsExchangingToken)) return null;
  return (
    <main className={styles.page}>
      <Logo />
      <div className={styles.card}>
        <header>
          <h1>Sign in</h1>
          <p>There is no password: you sign in with a link.</p>
        </header>
        <IfFeature name="account">
          <SingleSignOn />
        </IfFeature>
        <SignInForm />
      </div>
      <Note>Malware and file intelligence</Note>
    </main>
  );
}
