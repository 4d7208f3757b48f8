import { parseHash, type Hash } from '../../../contract/hashes';
import type { FileDetails, MalwareStatus } from '../../../contract/schemas/files';
import type { Actor } from '../../platform/actor';
import { notFound } from '../../platform/errors';
import { API_PREFIX } from '../../platform/http/api';
import type { Platform } from '../../platform/platform';
import type { FileRepository } from './repository';
import type { SampleStore } from './samples';
import { isDownloadable, toDetails, verdictOf } from './views';
import type { Viewer, VisibleFile } from './visibility';

const GRAVEST_FIRST: MalwareStatus[] = ['malicious', 'suspicious', 'none', 'clean'];
const rankOf = (file: VisibleFile): number => GRAVEST_FIRST.indexOf(verdictOf(file).malware_status);

/** Reads files, always as some viewer sees them. */
export class FileService {
  constructor(
    private readonly repository: FileRepository,
    private readonly platform: Platform,
    private readonly samples: SampleStore,
  ) {}

  withHashes(viewer: Viewer, hashes: Hash[]): Promise<VisibleFile[]> {
    return this.repository.withHashes(viewer, hashes);
  }

  /** By hash. Of files that share one this gives the gravest, so that a harmless twin cannot vouch for a malicious one. */
  async findAll(viewer: Viewer, hashes: Hash[]): Promise<Map<string, VisibleFile>> {
    const gravestLast = (await this.withHashes(viewer, hashes)).sort(
      (a, b) => rankOf(b) - rankOf(a) || b.id - a.id,
    );
    return new Map(
      gravestLast.flatMap((file) => [file.md5, file.sha1, file.sha256].map((hash) => [hash, file])),
    );
  }

  async find(viewer: Viewer, text: string): Promise<VisibleFile | undefined> {
    const hash = parseHash(text);
    return hash ? (await this.findAll(viewer, [hash])).get(hash.value) : undefined;
  }

  /** Refuses an unknown file and someone else's private one in the same words. */
  async get(viewer: Viewer, text: string): Promise<VisibleFile> {
    const file = await this.find(viewer, text);
    if (!file) throw notFound('file');
    return file;
  }

  async findById(viewer: Viewer, id: number): Promise<VisibleFile | undefined> {
    return (await this.repository.withIds(viewer, [id]))[0];
  }

  /** Leaves out those that the viewer may not see. */
  async inOrder(viewer: Viewer, ids: number[]): Promise<VisibleFile[]> {
    const byId = new Map((await this.repository.withIds(viewer, ids)).map((file) => [file.id, file]));
    return ids.flatMap((id) => byId.get(id) ?? []);
  }

  /** The files that some records refer to, by id. */
  async referredTo(
    viewer: Viewer,
    records: { file_id: number | null }[],
  ): Promise<Map<number | null, VisibleFile>> {
    const files = await this.repository.withIds(viewer, [
      ...new Set(records.flatMap(({ file_id }) => file_id ?? [])),
    ]);
    return new Map(files.map((file) => [file.id, file]));
  }

  tagsOf(file: VisibleFile): Promise<string[]> {
    return this.repository.tagsOf(file);
  }

  async details(actor: Actor, found: VisibleFile): Promise<FileDetails> {
    const file = await this.samples.checked(found);
    const downloads = `${this.platform.settings.publicUrl}${API_PREFIX}/dashboard/downloads/`;
    return toDetails(file, {
      names: await this.repository.namesOf(actor, file.id),
      tags: await this.tagsOf(file),
      url: isDownloadable(actor, file) ? downloads : null,
    });
  }
}
