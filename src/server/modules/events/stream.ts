import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { MIB } from '../../../contract/limits';
import type { StreamEvents } from '../../../contract/schemas/events';
import type { ServerEvent } from '../../platform/events';
import type { FileService } from '../files/service';
import type { Viewer } from '../files/visibility';
import type { Inbox } from './inbox';

// After each delivery, so that an import's burst of events costs a few queries a second.
const PAUSE_MS = 200;
const FILES_PER_DELIVERY = 1000;
const MAX_UNSENT_BYTES = MIB;

export interface Listener {
  viewer: Viewer;
  /** Asked before each delivery: a stream must not outlive its session or account. */
  isStillAllowed(): Promise<boolean>;
  lastNoticeId: number;
}

/** One connection's server-sent events. */
export class EventStream {
  readonly body = new PassThrough();
  private readonly fileIds = new Set<number>();
  private readonly jobIds: string[] = [];
  private isDue = false;
  private isDelivering = false;

  constructor(
    private readonly listener: Listener,
    private readonly files: FileService,
    private readonly inbox: Inbox,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.send('ready', {}, listener.lastNoticeId);
  }

  hear(event: ServerEvent): void {
    if ('accountId' in event && event.accountId !== this.listener.viewer.id) return;
    if (event.type === 'fileChanged') this.fileIds.add(event.fileId);
    if (event.type === 'jobSettled') this.jobIds.push(event.jobId);
    this.wake();
  }

  /** Keeps proxies from closing a quiet stream, and finds what processes that share no events have stored. */
  beat(): void {
    this.write(':\n\n');
    this.wake();
  }

  wake(): void {
    this.isDue = true;
    if (this.isDelivering) return;
    this.isDelivering = true;
    this.deliverWhileDue().catch((error: unknown) => {
      if (this.body.writable) this.onFailure(error);
      this.body.end();
    });
  }

  private async deliverWhileDue(): Promise<void> {
    while ((this.isDue || this.fileIds.size > 0) && this.body.writable) {
      this.isDue = false;
      await this.deliver();
      await sleep(PAUSE_MS, undefined, { ref: false });
    }
    this.isDelivering = false;
  }

  private async deliver(): Promise<void> {
    const { listener } = this;
    const jobIds = this.jobIds.splice(0);
    const changed = [...this.fileIds].slice(0, FILES_PER_DELIVERY);
    for (const id of changed) this.fileIds.delete(id);
    if (!(await listener.isStillAllowed())) return void this.body.end();

    const files = await this.files.inOrder(listener.viewer, changed);
    for (const { sha1, md5, sha256 } of files) this.send('file_changed', { hash: sha1, md5, sha256 });
    for (const job_uuid of jobIds) this.send('job_settled', { job_uuid });

    const { notices, lastId } = await this.inbox.after(listener.viewer, listener.lastNoticeId);
    for (const { id, notice } of notices) this.send('notice', notice, id);
    listener.lastNoticeId = lastId;
  }

  private send<Name extends keyof StreamEvents>(name: Name, data: StreamEvents[Name], id?: number): void {
    this.write(`${id === undefined ? '' : `id: ${id}\n`}event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
  }

  private write(text: string): void {
    // A client that has stopped reading must not fill the server's memory.
    if (this.body.writableLength > MAX_UNSENT_BYTES) this.body.destroy();
    else if (this.body.writable) this.body.write(text);
  }
}
