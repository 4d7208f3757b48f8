import { buffers } from 'redux-saga';
import { actionChannel, delay, flush, put, take, type SagaGenerator } from 'typed-redux-saga';
import type { Notice as News } from '../../../contract/schemas/events';
import { noticeRaised, type Notice } from '../../core';
import { filePath, PATHS } from '../../lib/paths';
import { newsArrived } from './actions';

const GATHER_MS = 250;
const SHOWN_MS = 30_000;
// With this, an import that matches thousands of files keeps at most three toasts on the screen.
const PAUSE_MS = SHOWN_MS / 3;

type Wording = Pick<Notice, 'message' | 'link'>;

function describeOne({ kind, hash, filename, malware_status, hunt }: News): Wording {
  const verdict = malware_status === 'none' ? 'not fully scanned' : malware_status;
  const messages: Record<News['kind'], string> = {
    arrival: `${filename} has arrived, and is ${verdict}.`,
    change: `${filename} has changed, and is ${verdict}.`,
    hunt: `Your hunt "${hunt?.name}" matched ${filename}.`,
  };
  return { message: messages[kind], link: { to: filePath(hash), label: 'Open the File' } };
}

function describe([first, ...others]: News[]): Wording | undefined {
  if (!first || others.length === 0) return first && describeOne(first);
  const count = (others.length + 1).toLocaleString('en');
  return first.hunt
    ? { message: `Your hunts have ${count} new matches.`, link: { to: PATHS.hunts, label: 'Open Hunts' } }
    : {
        message: `Your subscriptions have ${count} updates.`,
        link: { to: PATHS.subscriptions, label: 'Open Subscriptions' },
      };
}

/** Shows the server's news as toasts. What comes together shares one. */
export function* announceNews(): SagaGenerator<void> {
  const waiting = yield* actionChannel<ReturnType<typeof newsArrived>>(
    newsArrived.match,
    buffers.expanding(),
  );
  try {
    while (true) {
      const first = yield* take(waiting);
      yield* delay(GATHER_MS);
      const news = [first, ...(yield* flush(waiting))].map(({ payload }) => payload);
      for (const group of [news.filter(({ hunt }) => !hunt), news.filter(({ hunt }) => hunt)]) {
        const wording = describe(group);
        if (wording)
          yield* put(
            noticeRaised({ kind: 'neutral', durationMs: SHOWN_MS, keepsPrevious: true, ...wording }),
          );
      }
      yield* delay(PAUSE_MS);
    }
  } finally {
    waiting.close();
  }
}
