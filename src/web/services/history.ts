import { createBrowserHistory, type History } from 'history';
import { mendPath } from '../lib/paths';
import { baseUrl } from './page';

export function createHistory(): History {
  const { pathname, search, hash } = window.location;
  const mended = mendPath(pathname);
  if (mended !== pathname) window.history.replaceState(null, '', `${window.origin}${mended}${search}${hash}`);
  return createBrowserHistory({ basename: new URL('.', baseUrl()).pathname });
}
