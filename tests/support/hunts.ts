import { until } from './until';

export const HUNTS = '/dashboard/hunts/';

export const ruleFor = (word: string, name = 'Wanted') =>
  `rule ${name} { strings: $a = "${word}" condition: $a }`;

export const ENDLESS = `rule Endless { condition:
  for all a in (0..filesize * 0x7fffffff): (for all b in (0..0x7fffffff): (a + b + filesize >= 0)) }`;

/** A hunt that this account has made, with the calls on it. */
export async function makeHunt(client, rules: string, fields = {}) {
  const { id } = await client.ok('POST', HUNTS, { name: 'Loaders', rules, ...fields });
  return huntOf(client, id);
}

export function huntOf(client, id: number) {
  const path = `${HUNTS}${id}/`;
  const retro = () => client.ok('GET', `${path}retro/`);
  const retroReaches = (...statuses: string[]) =>
    until(async () => {
      const state = await retro();
      return statuses.includes(state.processing_status) && state;
    });
  const startRetro = async () => (await client.ok('POST', `${path}retro/`)).job_uuid;
  const matches = async () => (await client.ok('GET', `${path}matches/?limit=1000`)).results;
  return {
    id,
    path,
    retro,
    retroReaches,
    startRetro,
    matches,
    read: () => client.ok('GET', path),
    change: (changes) => client.ok('PATCH', path, changes),
    runRetro: () => startRetro().then(() => retroReaches('completed', 'error')),
    matchedNames: async () => (await matches()).map(({ filename }) => filename),
  };
}
