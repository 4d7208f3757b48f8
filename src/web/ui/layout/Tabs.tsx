import type { ReactElement, ReactNode } from 'react';
import { NavLink, Redirect, useLocation } from 'react-router-dom';
import { Row } from './Stack';
import styles from './Tabs.module.scss';

export interface Tab {
  /** The part of the path that follows `basePath`. */
  slug: string;
  label: string;
  count?: number;
  content: ReactNode;
}

interface TabsProps {
  label: string;
  basePath: string;
  /** The first is the default. */
  tabs: readonly [Tab, ...Tab[]];
  actions?: ReactNode;
  /** One tab's page number and filters do not follow to the next. */
  eachHasOwnQuery?: boolean;
}

/** Tabs that live in the URL. Any other path redirects to the default tab, and keeps the query string. */
export function Tabs({ label, basePath, tabs, actions, eachHasOwnQuery }: TabsProps): ReactElement {
  const { pathname, search } = useLocation();
  const locationOf = ({ slug }: Tab) => ({
    pathname: `${basePath}/${slug}`,
    search: eachHasOwnQuery ? '' : search,
  });
  const current = tabs.find((tab) => locationOf(tab).pathname === pathname.replace(/\/$/, ''));

  return (
    <>
      <div className={styles.bar}>
        <nav aria-label={label}>
          {tabs.map((tab) => (
            <NavLink key={tab.slug} to={locationOf(tab)} isActive={() => tab === current}>
              {tab.label}
              {Boolean(tab.count) && <span className={styles.count}>{tab.count}</span>}
            </NavLink>
          ))}
        </nav>
        {actions && <Row>{actions}</Row>}
      </div>
      {current ? current.content : <Redirect to={locationOf(tabs[0])} />}
    </>
  );
}
