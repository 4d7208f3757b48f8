import { Suspense, useRef, type ReactElement } from 'react';
import { matchPath, Redirect, Route, Switch, useLocation } from 'react-router-dom';
import { Failure } from '../../core';
import { ArchiveModal } from '../../features/downloads';
import { StarterPackBanner } from '../../features/engines';
import { PATHS } from '../../lib/paths';
import NotFoundPage from '../../pages/NotFoundPage';
import { ErrorBoundary, Loading, Main } from '../../ui';
import styles from './Dashboard.module.scss';
import { useOffered } from './offered';
import { ROUTES } from './routes';
import { SideNav } from './SideNav';

export function Dashboard(): ReactElement {
  const { pathname } = useLocation();
  const routes = useOffered(ROUTES);
  // The first redirect is part of arriving at the search screen.
  const pageKey =
    matchPath(
      pathname,
      routes.map(({ path }) => path),
    )?.url ?? (pathname === PATHS.root ? PATHS.search : pathname);
  const main = useRef<HTMLElement>(null);
  return (
    <>
      <SideNav onSkip={() => main.current?.focus()} />
      <div className={styles.content}>
        <StarterPackBanner />
        <Main ref={main} pageKey={pageKey}>
          <ErrorBoundary resetKey={pathname} fallback={<Failure heading="h1" />}>
            <Suspense fallback={<Loading />}>
              <Switch>
                <Redirect exact from={PATHS.root} to={PATHS.search} />
                {routes.map(({ path, hasTabs, component }) => (
                  <Route key={path} path={path} exact={!hasTabs} component={component} />
                ))}
                <Route component={NotFoundPage} />
              </Switch>
            </Suspense>
          </ErrorBoundary>
        </Main>
      </div>
      <ArchiveModal />
    </>
  );
}
