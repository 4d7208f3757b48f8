import type { Platform } from '../../platform/platform';
import type { Member, Recollection, Sample, ScanReport } from '../../scanning';
import type { PasswordRepository } from '../contents/passwords';
import type { ContentsRepository } from '../contents/repository';
import { fileNameOf } from '../files/names';
import { sampleKey, type SampleStore } from '../files/samples';
import type { FileService } from '../files/service';
import { EVERYONE, type Viewer } from '../files/visibility';
import type { Scope, VerdictStore } from './verdicts';

const ORIGIN = 'Unpacked from another file';
// Few enough that other work never waits long for the database.
const MEMBERS_PER_TRANSACTION = 25;

/** Makes files of what a scan unpacked. */
export class MemberStore {
  constructor(
    private readonly platform: Platform,
    private readonly files: FileService,
    private readonly samples: SampleStore,
    private readonly contents: ContentsRepository,
    private readonly passwords: PasswordRepository,
    private readonly verdicts: VerdictStore,
  ) {}

  /** Rules can test the name, and a private one must not sway a public verdict. */
  async recall(audience: Viewer, { sha256 }: Pick<Sample, 'sha256'>): Promise<Recollection> {
    const file = await this.files.find(audience, sha256);
    if (!file) return { passwords: [] };
    const shared = audience === EVERYONE ? undefined : await this.files.findById(EVERYONE, file.id);
    return { name: shared?.name, passwords: await this.passwords.knownTo(audience, file.id) };
  }

  /** The members come to belong to the one upload, or without it to all through which the audience has the container. */
  async save(rootId: number, members: Member[], scope: Scope, onlyUpload?: string): Promise<void> {
    const containers = new Map([[members, rootId]]);
    for (const [contents, parentId] of containers) {
      for (let start = 0; start < contents.length; start += MEMBERS_PER_TRANSACTION) {
        const batch = contents.slice(start, start + MEMBERS_PER_TRANSACTION);
        await this.putBytes(batch);
        await this.platform.database.concurrentTransaction(async () => {
          // Asked each time: an upload may be deleted meanwhile.
          const uploadIds = (await this.contents.uploadsOf(scope.audience, rootId)).filter(
            (id) => !onlyUpload || id === onlyUpload,
          );
          for (const { path, sample, report } of uploadIds.length > 0 ? batch : []) {
            const fileId = await this.samples.register(sample);
            const sighting = { name: fileNameOf(path), origin: ORIGIN, parentId, path };
            await this.samples.addSighting(
              fileId,
              ...uploadIds.map((uploadId) => ({ ...sighting, uploadId })),
            );
            await this.verdicts.save(fileId, report, scope);
            if (report.members.length > 0) containers.set(report.members, fileId);
          }
        });
      }
    }
  }

  /** Renews the verdicts of the members that are files. One that was deleted, or lost its bytes, does not come back. */
  async refresh(members: Member[], scope: Scope): Promise<void> {
    const containers = new Set([members]);
    for (const contents of containers) {
      for (const { sample, report } of contents) {
        await this.platform.database.concurrentTransaction(() =>
          this.refreshOne(sample.sha256, report, scope),
        );
        containers.add(report.members);
      }
    }
  }

  /** Needs a transaction. */
  async refreshOne(sha256: string, report: ScanReport, scope: Scope): Promise<void> {
    const file = await this.files.find(scope.audience, sha256);
    if (file) await this.verdicts.save(file.id, report, scope);
  }

  private async putBytes(members: Member[]): Promise<void> {
    const distinct = new Map(members.map(({ sample }) => [sample.sha256, sample]));
    await Promise.all(
      [...distinct.values()].map(async (sample) => {
        if (!(await this.platform.blobs.has(sampleKey(sample.sha256)))) await this.samples.put(sample);
      }),
    );
  }
}
