import type { Notice } from '../../../contract/schemas/events';
import type { Platform } from '../../platform/platform';
import { DAY, fromNow, now } from '../../platform/time';
import type { FileService } from '../files/service';
import { verdictOf } from '../files/views';
import type { Viewer } from '../files/visibility';
import type { NewNotice, NoticeRepository } from './repository';

const KEPT_MS = DAY;
const MAX_AT_ONCE = 1000;

export interface Unread {
  /** Oldest first. */
  notices: { id: number; notice: Notice }[];
  lastId: number;
}

/** Notices are stored, because a dashboard listens only while its tab is visible and must not miss them. */
export class Inbox {
  constructor(
    private readonly repository: NoticeRepository,
    private readonly platform: Platform,
    private readonly files: FileService,
  ) {}

  /** Joins the current transaction. */
  async add(notice: Omit<NewNotice, 'created_at'>): Promise<void> {
    await this.repository.insert({ ...notice, created_at: now() });
    this.platform.events.publish({ type: 'noticeAdded', accountId: notice.account_id });
  }

  async lastId(owner: Viewer): Promise<number> {
    return (await this.repository.newest(owner, 0, 1))[0]?.id ?? 0;
  }

  /** Leaves out what concerns a file that the owner can no longer see. */
  async after(owner: Viewer, id: number): Promise<Unread> {
    const records = await this.repository.newest(owner, id, MAX_AT_ONCE);
    const files = await this.files.referredTo(owner, records);
    const notices = records.flatMap(({ id, kind, file_id, hunt_id, hunt_name }) => {
      const file = files.get(file_id);
      if (!file) return [];
      const hunt = hunt_id === null ? null : { id: hunt_id, name: hunt_name ?? '' };
      const { malware_status } = verdictOf(file);
      const { sha1: hash, md5, sha256, name: filename } = file;
      return { id, notice: { kind, hash, md5, sha256, filename, malware_status, hunt } };
    });
    return { notices: notices.reverse(), lastId: records[0]?.id ?? id };
  }

  sweep(): Promise<void> {
    return this.repository.deleteBefore(fromNow(-KEPT_MS));
  }
}
