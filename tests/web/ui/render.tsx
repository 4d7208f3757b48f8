import '@testing-library/jest-dom';
import { render } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { createMemoryHistory } from 'history';
import { Router } from 'react-router-dom';

export function show(element, path = '/') {
  const history = createMemoryHistory({ initialEntries: [path] });
  const wrapper = ({ children }) => <Router history={history}>{children}</Router>;
  return { ...render(element, { wrapper }), history, user: userEvent.setup() };
}
