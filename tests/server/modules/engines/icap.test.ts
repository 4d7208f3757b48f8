import { once } from 'node:events';
import { createServer } from 'node:net';
import { decideVerdict, threatName } from '../../../../src/server/scanning';
import { icapEngine } from '../../../../src/server/scanning/engines/icap';
import { runEngine } from '../../../../src/server/scanning/runEngine';
import { useScanner } from '../../../support/scanning';

const { sample } = useScanner();

/** What comes of a service that reads the whole request and then gives this answer. */
async function verdictOn(answer, timeLimitMs = 30_000) {
  const server = createServer((socket) => {
    socket.on('error', () => {});
    socket.on('data', (data) => data.includes('0\r\n\r\n', -5) && answer !== null && socket.end(answer));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = new URL(`icap://127.0.0.1:${server.address().port}/scan`);
  const result = await runEngine(icapEngine({ name: 'vendor', url }, 1000), sample('text'), { timeLimitMs });
  server.close();
  const { status, gaps } = decideVerdict({ results: [result], gaps: [] });
  return `${status}: ${threatName(result) || (gaps[0]?.reason ?? '')}`;
}

const ok = (header) => `ICAP/1.0 200 OK\r\n${header}\r\n\r\n`;

it.each([
  ['ICAP/1.0 204 No Content\r\n\r\n', /^clean: $/],
  [ok('X-Infection-Found: Type=0; Resolution=2; Threat=Trojan.Gen.2;'), /^malicious: Trojan.Gen.2$/],
  [ok('x-virus-id: Troj/Agent-A'), /^malicious: Troj\/Agent-A$/],
  [ok('X-Violations-Found: 1\r\n\ta.exe\r\n\tW32.Sality\r\n\t11101\r\n\t2'), /^malicious: W32.Sality$/],
  [ok('X-Virus-ID: HEUR:Trojan.Script'), /^suspicious: HEUR:Trojan.Script$/],
  [
    ok('X-Infection-Found: Type=2; Resolution=0; Threat=Container size violation;'),
    /^none: .*Container size/,
  ],
  [ok('Encapsulated: res-hdr=0'), /^none: .*named no threat/],
  ['HTTP/1.1 204 No Content\r\n\r\n', /^none: .*not ICAP/],
  ['ICAP/1.0 204 No', /^none: .*closed the connection/],
])('reads the answer %j', async (answer, verdict) => {
  expect(await verdictOn(answer)).toMatch(verdict);
});

it('gives up on a service that never answers', async () => {
  expect(await verdictOn(null, 200)).toBe('none: It did not finish within the limit of 0.2 s.');
});
