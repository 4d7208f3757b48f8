import type { Readable } from 'node:stream';
import type { Actor } from '../../platform/actor';
import { TooManyRequests } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { SECOND } from '../../platform/time';
import type { SessionService } from '../auth/sessions';
import type { FileService } from '../files/service';
import type { Inbox } from './inbox';
import { EventStream } from './stream';

export const HEARTBEAT_MS = 10 * SECOND;
export const MAX_STREAMS = 20;

/** The event streams that this process serves. */
export class EventService {
  private readonly owners = new Map<EventStream, number>();

  constructor(
    private readonly platform: Platform,
    private readonly sessions: SessionService,
    private readonly files: FileService,
    private readonly inbox: Inbox,
  ) {}

  /** With the id of the last notice that the client saw, the stream starts with those after it. */
  async open(actor: Actor, token: string, seenNoticeId = Infinity): Promise<Readable> {
    const lastNoticeId = Math.min(seenNoticeId, await this.inbox.lastId(actor));
    if ([...this.owners.values()].filter((id) => id === actor.id).length >= MAX_STREAMS) {
      throw new TooManyRequests(`${MAX_STREAMS} open event streams`, HEARTBEAT_MS / SECOND);
    }
    const isStillAllowed = async (): Promise<boolean> => Boolean(await this.sessions.authenticate(token));
    const stream = new EventStream(
      { viewer: actor, isStillAllowed, lastNoticeId },
      this.files,
      this.inbox,
      (error) => this.platform.log.error({ err: error }, 'event stream failed'),
    );

    const unsubscribe = this.platform.events.subscribe((event) => stream.hear(event));
    const heartbeat = setInterval(() => stream.beat(), HEARTBEAT_MS).unref();
    this.owners.set(stream, actor.id);
    stream.body.once('close', () => {
      unsubscribe();
      clearInterval(heartbeat);
      this.owners.delete(stream);
    });
    stream.wake();
    return stream.body;
  }

  endAll(): void {
    for (const { body } of this.owners.keys()) body.end();
  }
}
