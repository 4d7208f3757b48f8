import { MonitorX } from 'lucide-react';
import { lazy, Suspense, type ReactElement } from 'react';
import { Route, Switch } from 'react-router-dom';
import '../ui/styles/global.scss';
import { Failure, selectConfigState, useAppSelector } from '../core';
import { selectIsSignedIn } from '../features/auth';
import { PATHS } from '../lib/paths';
import { EmptyState, ErrorBoundary, ErrorPanel, Toasts } from '../ui';
import styles from './App.module.scss';
import { Dashboard } from './shell/Dashboard';

const SignInPage = lazy(() => import(/* webpackChunkName: "sign-in" */ '../pages/SignInPage'));

/** Sagas do the redirecting: to /signin without a session, and away from the sign-out routes. */
function Screens(): ReactElement | null {
  const config = useAppSelector(selectConfigState);
  const isSignedIn = useAppSelector(selectIsSignedIn);
  if (config.status === 'loading') return null;
  if (config.status === 'failed') {
    return (
      <main className={styles.alone}>
        <ErrorPanel heading="h1" detail={`${config.message}: ${config.reason}`} />
      </main>
    );
  }

  const failure = (
    <main className={styles.alone}>
      <Failure heading="h1" />
    </main>
  );
  return (
    <ErrorBoundary fallback={failure}>
      <Suspense>
        <Switch>
          <Route exact path={PATHS.signIn} component={SignInPage} />
          <Route exact path={[PATHS.signOut, PATHS.logOut]} />
          {isSignedIn && <Route component={Dashboard} />}
        </Switch>
      </Suspense>
    </ErrorBoundary>
  );
}

export function App(): ReactElement {
  return (
    <>
      <div className={styles.app}>
        <Screens />
        <Toasts />
      </div>
      <main className={styles.smallScreen}>
        <EmptyState
          heading="h1"
          icon={MonitorX}
          title="Small screen sizes are not supported"
          message="Assay only supports screens wider than 767 pixels."
        />
      </main>
    </>
  );
}
