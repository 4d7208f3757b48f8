import { screen } from '@testing-library/react';
import {
  Avatar,
  EmptyState,
  ErrorBoundary,
  ErrorPanel,
  FileName,
  Gauge,
  Pagination,
  Table,
  Tabs,
  Time,
  VerdictBadge,
} from '../../../src/web/ui';
import { show } from './render';

test.each([
  ['clean', 'Clean', 'success'],
  ['malicious', 'Malicious', 'danger'],
  ['suspicious', 'Suspicious', 'warning'],
  ['queued', 'Queued', 'warning'],
  ['scanning', 'Scanning', 'warning'],
  ['none', 'None', 'neutral'],
  ['constructor', 'Constructor', 'neutral'],
])('the verdict %s reads %s, in the %s colour', (status, word, tone) => {
  show(<VerdictBadge status={status} />);
  expect(screen.getByText(word)).toHaveAttribute('data-tone', tone);
});

test.each([
  ['clean', true],
  ['none', false],
])('a gauge at zero that is %s has a check: %s', (status, hasCheck) => {
  const { container } = show(<Gauge status={status} detected={0} total={2} />);
  expect(container.querySelector('.check') !== null).toBe(hasCheck);
});

test('a file name shows a direction override as a mark, and keeps its true extension apart', () => {
  const { container } = show(<FileName name={'report\u202Efdp.exe'} />);
  expect([...container.querySelectorAll('bdi')].map((part) => part.textContent)).toEqual([
    'reportU+202Efdp',
    '.exe',
  ]);
});

test.each([
  ['2025-03-01T23:30:00-02:00', '2025-03-02 01:30 UTC'],
  ['2025-03-01T23:30:00', '2025-03-01 23:30 UTC'],
  ['yesterday', 'yesterday'],
  [null, '-'],
])('the time %s reads %s', (value, text) => {
  expect(show(<Time value={value} />).container.textContent).toBe(text);
});

test('an avatar is 32 px, in one of 8 colours that its first letter decides', () => {
  const names = [...'abcdefghijklmnopqrstuvwxyz', 'Analyst'];
  show(names.map((name) => <Avatar key={name} name={name} />));
  const colours = screen.getAllByRole('img').map((avatar) => avatar.style.backgroundColor);
  expect(new Set(colours).size).toBe(8);
  expect(colours.at(-1)).toBe(colours[0]);
  expect(screen.getByLabelText('Analyst')).toHaveStyle({ width: '32px' });
});

test('the pager names its range and goes to each neighbour and end, but not past one', async () => {
  const onChange = jest.fn();
  const pager = (page) => <Pagination page={page} pageSize={20} totalCount={85} onChange={onChange} />;
  const { user, rerender } = show(pager(3));
  const clickAll = async () => {
    for (const button of screen.getAllByRole('button')) await user.click(button);
  };
  expect(screen.getByRole('navigation')).toHaveTextContent('First41 - 60 of 85Last');
  await clickAll();
  rerender(pager(5));
  expect(screen.getByText('81 - 85 of 85')).toBeVisible();
  await clickAll();
  expect(onChange.mock.calls.flat()).toEqual([1, 2, 4, 5, 1, 4]);
});

test('tabs redirect to the default one and keep the query string', async () => {
  const tab = (slug) => ({ slug, label: slug, content: <p>On {slug}</p> });
  const { history, user } = show(<Tabs label="Tabs" basePath="/x" tabs={[tab('a'), tab('b')]} />, '/x?k=1');
  expect(history.entries).toMatchObject([{ pathname: '/x/a', search: '?k=1' }]);
  await user.click(screen.getByRole('link', { name: 'b' }));
  expect(screen.getByText('On b')).toBeVisible();
  expect(screen.queryByText('On a')).toBeNull();
});

test('a table without rows says so', () => {
  show(<Table label="Files" columns={[]} rows={[]} rowKey={String} />);
  expect(screen.getByText('No Results')).toBeVisible();
});

test('an empty state has a title, and may have a message and an action', () => {
  const { container } = show(<EmptyState title="Title" message="Message" action={<button>Act</button>} />);
  expect(container).toHaveTextContent('TitleMessageAct');
});

test('a render error shows the error panel until the reset key changes', () => {
  const logged = jest.spyOn(console, 'error').mockImplementation(() => {});
  function Content({ path }) {
    if (path === '/broken') throw new Error('Broken');
    return 'Fine';
  }
  const at = (path) => (
    <ErrorBoundary resetKey={path} fallback={<ErrorPanel supportEmail="help@example.org" />}>
      <Content path={path} />
    </ErrorBoundary>
  );
  const { rerender } = show(at('/broken'));
  expect(screen.getByRole('alert')).toHaveTextContent('Something went wrong…');
  expect(screen.getByRole('link')).toHaveAttribute('href', 'mailto:help@example.org');
  rerender(at('/'));
  expect(screen.getByText('Fine')).toBeVisible();
  logged.mockRestore();
});
