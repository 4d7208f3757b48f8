import { KIB } from '../../../contract/limits';
import { refang } from '../../../contract/refang';
import type { FetchRequest, Upload } from '../../../contract/schemas/uploads';
import type { Actor } from '../../platform/actor';
import { explainFailure, Refusal } from '../../platform/errors';
import type { AddressGuard } from '../../platform/outgoing/addressGuard';
import { download, hostOf, parseWebUrl } from '../../platform/outgoing/download';
import type { Platform } from '../../platform/platform';
import { laneOf, type JobKind } from '../../platform/queue/queue';
import { PRIVATE_FILE, type AuditService } from '../audit/service';
import type { SampleStore } from '../files/samples';
import { fetchedName } from './fetchedName';
import type { UploadRepository } from './repository';
import type { Submission, UploadService } from './service';

const MAX_URL_LENGTH = 8 * KIB;

interface FetchJob {
  id: string;
  actor: Actor;
  url: string;
  submission: Submission;
}

const FETCH: JobKind<FetchJob> = { name: 'fetch', attempts: 3 };

/** Uploads from a URL. */
export class UrlFetcher {
  constructor(
    private readonly repository: UploadRepository,
    private readonly platform: Platform,
    private readonly uploads: UploadService,
    private readonly samples: SampleStore,
    private readonly guard: AddressGuard,
    private readonly audit: AuditService,
  ) {}

  async request(actor: Actor, { url: text, is_private = false, password }: FetchRequest): Promise<Upload> {
    const url = await this.check(text).catch((error: unknown) => {
      const reason = explainFailure(error);
      throw new Refusal(reason, 400, { message: { url: [reason] } });
    });
    // Only the host is kept: the rest of a URL often holds a token.
    const submission = {
      name: fetchedName(url),
      origin: `URL upload (${url.host})`,
      isPrivate: is_private,
      isWithheld: false,
      sealedPassword: password && this.platform.secrets.seal(password),
    };
    return this.platform.database.transaction(async () => {
      const id = await this.uploads.open(actor, submission);
      await this.platform.queue.add(FETCH, { id, actor, url: url.href, submission }, laneOf(actor.id));
      await this.audit.record(actor, 'fetch_requested', is_private ? PRIVATE_FILE : url.host);
      return this.uploads.get(actor, id);
    });
  }

  startWorker(): void {
    this.platform.queue.work(FETCH, {
      concurrency: 4,
      run: (job, stopping) => this.fetch(job, stopping),
      giveUp: async ({ id, actor }, error) => {
        await this.repository.update(id, { failure: explainFailure(error) });
        this.platform.events.publish({ type: 'jobSettled', jobId: id, accountId: actor.id });
      },
    });
  }

  /** Refuses at once what is sure to fail. The guard that counts is the one on each connection. */
  private async check(text: string): Promise<URL> {
    if (!text.trim()) throw new Refusal('URL is required');
    if (text.length > MAX_URL_LENGTH)
      throw new Refusal(`The URL is longer than the limit of ${MAX_URL_LENGTH} characters.`);
    const url = parseWebUrl(refang(text));
    await this.guard.checkIfKnown(hostOf(url));
    return url;
  }

  private async fetch(job: FetchJob, signal: AbortSignal): Promise<void> {
    const { settings, temporaryFiles, database } = this.platform;
    if (!(await this.isAwaited(job))) return;
    await temporaryFiles.with(async (path) => {
      const options = { guard: this.guard, proxy: settings.proxy, maxBytes: settings.maxUploadBytes, signal };
      const file = await download(new URL(job.url), path, options);
      const submission = { ...job.submission, name: fetchedName(file.url, file.contentDisposition) };
      await this.samples.put(file);
      await database.transaction(async () => {
        if (await this.isAwaited(job)) await this.uploads.attach(job.actor, job.id, file, submission);
      });
    });
  }

  /** False once the upload has its file, or has been deleted. */
  private async isAwaited({ actor, id }: FetchJob): Promise<boolean> {
    const upload = await this.repository.findOwn(actor, id);
    return upload?.file_id === null && upload.failure === null;
  }
}
