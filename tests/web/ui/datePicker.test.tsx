import { screen } from '@testing-library/react';
import { DatePicker } from '../../../src/web/ui';
import { show } from './render';

async function open(props) {
  const handlers = { onChange: jest.fn(), onClose: jest.fn() };
  const { user } = show(<DatePicker label="Day" {...handlers} {...props} />);
  await screen.findByRole('dialog', {}, { timeout: 30_000 });
  const optionsOf = async (name) => {
    await user.click(screen.getByRole('combobox', { name }));
    return screen.getAllByRole('option').map((option) => option.textContent);
  };
  return { user, optionsOf, ...handlers };
}

test('offers 50 years, from 10 years ago', async () => {
  const years = await (await open({})).optionsOf('Year');
  const thisYear = new Date().getUTCFullYear();
  expect([years.length, years[0], years[49]]).toEqual([50, `${thisYear - 10}`, `${thisYear + 39}`]);
});

test('offers 48 times, half an hour apart, and keeps the day when one is picked', async () => {
  const { user, optionsOf, onChange } = await open({ withTime: true, value: '2024-02-10 08:00' });
  const times = await optionsOf('Time');
  expect([times.length, times[0], times[1], times[47]]).toEqual([48, '00:00', '00:30', '23:30']);
  await user.click(screen.getByText('23:30'));
  expect(onChange.mock.calls).toEqual([['2024-02-10 23:30']]);
});

test.each([
  [{ value: '2024-02-10' }, '2024-02-29'],
  [{ value: '2024-02-10', withTime: true }, '2024-02-29 00:00'],
  [{ value: '2024-02-10 13:45', withTime: true }, '2024-02-29 13:45'],
])('picking a day with %o gives %s', async (props, expected) => {
  const { user, onChange } = await open(props);
  await user.click(screen.getByLabelText('29 February 2024'));
  expect(onChange.mock.calls).toEqual([[expected]]);
});

test('works by keyboard, across months', async () => {
  const { user, onChange, onClose } = await open({ value: '2024-01-31' });
  await user.keyboard('{ArrowRight}{ArrowDown}{PageDown}{Enter}{Escape}');
  expect(onChange.mock.calls).toEqual([['2024-03-08']]);
  expect(onClose).toHaveBeenCalledTimes(1);
});
