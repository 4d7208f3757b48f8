import type { ReactElement, ReactNode } from 'react';
import type { Loadable } from '../../lib/loadable';
import { ErrorPanel, Loading, type ErrorPanelProps } from '../../ui';
import { selectConfig } from '../config/selectors';
import { useAppSelector } from '../hooks';

/** The error panel, with this site's support address. */
export function Failure(props: Omit<ErrorPanelProps, 'supportEmail'>): ReactElement {
  const { supportEmail } = useAppSelector(selectConfig);
  return <ErrorPanel {...props} supportEmail={supportEmail} />;
}

interface LoadedProps<T> {
  from: Loadable<T>;
  children: (data: T) => ReactNode;
}

/** Gives any data from the server its loading and its failed state. */
export function Loaded<T>({ from, children }: LoadedProps<T>): ReactNode {
  if (from.status === 'loading') return <Loading />;
  if (from.status === 'failed') return <Failure detail={from.message} />;
  return children(from.data);
}
