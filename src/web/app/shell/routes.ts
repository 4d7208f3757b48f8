import { lazy, type ComponentType } from 'react';
import { PATHS } from '../../lib/paths';
import type { Conditions } from './offered';

/** Roles are for the page to check: the account comes after the first render, and 'not found' would flash. */
interface PageRoute extends Pick<Conditions, 'feature'> {
  path: string;
  /** The page also answers the paths below its own. */
  hasTabs?: boolean;
  component: ComponentType;
}

/** The pages of a signed-in session, each in a chunk of its own. */
export const ROUTES: PageRoute[] = [
  // The build finds the first screen by this chunk's name, to hold it to its size.
  {
    path: PATHS.search,
    component: lazy(() => import(/* webpackChunkName: "search" */ '../../pages/SearchPage')),
  },
  {
    path: PATHS.file,
    hasTabs: true,
    component: lazy(() => import(/* webpackChunkName: "file" */ '../../pages/FilePage')),
  },
  {
    path: PATHS.lookup,
    hasTabs: true,
    feature: 'lookup',
    component: lazy(() => import(/* webpackChunkName: "lookup" */ '../../pages/LookupPage')),
  },
  {
    path: PATHS.uploads,
    component: lazy(() => import(/* webpackChunkName: "uploads" */ '../../pages/UploadsPage')),
  },
  {
    path: PATHS.subscriptions,
    component: lazy(() => import(/* webpackChunkName: "subscriptions" */ '../../pages/SubscriptionsPage')),
  },
  {
    path: PATHS.hunts,
    feature: 'hunts',
    component: lazy(() => import(/* webpackChunkName: "hunts" */ '../../pages/HuntsPage')),
  },
  {
    path: PATHS.hunt,
    feature: 'hunts',
    component: lazy(() => import(/* webpackChunkName: "hunt" */ '../../pages/HuntPage')),
  },
  {
    path: PATHS.admin,
    hasTabs: true,
    feature: 'admin',
    component: lazy(() => import(/* webpackChunkName: "admin" */ '../../pages/AdminPage')),
  },
  {
    path: PATHS.settings,
    component: lazy(() => import(/* webpackChunkName: "settings" */ '../../pages/SettingsPage')),
  },
];
