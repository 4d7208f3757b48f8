import { connect, type Socket } from 'node:net';
import { Readable } from 'node:stream';
import { connect as connectSecurely } from 'node:tls';
import { KIB } from '../../../contract/limits';
import { codeOf, messageOf } from '../../platform/errors';
import { EngineFailure, timeLimitFailure } from '../failure';

const MAX_ANSWER_LENGTH = 64 * KIB;

export type Address = { path: string } | { host: string; port: number; secure?: boolean };

export interface Exchange {
  request: Iterable<Buffer | string> | AsyncIterable<Buffer | string>;
  /** The answer is read up to this. */
  terminator: string;
  timeLimitMs: number;
  /** What to advise when the service cannot be reached, and when it hangs up. */
  remedies: { unreachable: string; hungUp: string };
}

const describe = (address: Address): string =>
  'path' in address ? address.path : `${address.host}:${address.port}`;

const open = (address: Address): Socket =>
  'secure' in address && address.secure ? connectSecurely(address) : connect(address);

/** One request to a scanning service, on a connection of its own. It listens while it sends: a refusal comes early. */
export async function exchange(
  address: Address,
  { request, terminator, timeLimitMs, remedies }: Exchange,
): Promise<{ answer: string; isFullySent: boolean }> {
  const socket = open(address).setEncoding('latin1').setNoDelay();
  const source = Readable.from(request, { objectMode: false });
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise((resolve, reject) => {
      let received = '';
      let isConnected = false;
      const fail = (reason: string, remedy?: string): void => reject(new EngineFailure(reason, remedy));

      timer = setTimeout(() => reject(timeLimitFailure(timeLimitMs)), timeLimitMs);
      source.on('error', reject);
      socket.on('encrypted' in socket ? 'secureConnect' : 'connect', () => {
        isConnected = true;
        source.pipe(socket, { end: false });
      });
      socket.on('data', (text: string) => {
        received += text;
        const end = received.indexOf(terminator);
        if (end >= 0) resolve({ answer: received.slice(0, end), isFullySent: source.readableEnded });
        else if (received.length > MAX_ANSWER_LENGTH) fail('Its answer has no end.', remedies.unreachable);
      });
      socket.on('error', (error) => {
        const cause = codeOf(error) ?? messageOf(error);
        if (!isConnected)
          fail(`It cannot be reached at ${describe(address)} (${cause}).`, remedies.unreachable);
      });
      socket.on('close', () => fail('It closed the connection before it gave an answer.', remedies.hungUp));
    });
  } finally {
    clearTimeout(timer);
    source.destroy();
    socket.destroy();
  }
}
