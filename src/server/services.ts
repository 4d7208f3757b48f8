import { AccountRepository } from './modules/accounts/repository';
import { AccountService } from './modules/accounts/service';
import { IndicatorRepository } from './modules/analysis/repository';
import { AnalysisService } from './modules/analysis/service';
import { AuditRepository } from './modules/audit/repository';
import { AuditService } from './modules/audit/service';
import { LinkService } from './modules/auth/links';
import { AuthRepository } from './modules/auth/repository';
import { SessionService } from './modules/auth/sessions';
import { SingleSignOn } from './modules/auth/singleSignOn';
import { DoctorService } from './modules/doctor/service';
import { PasswordRepository } from './modules/contents/passwords';
import { ContentsRepository } from './modules/contents/repository';
import { ContentsService } from './modules/contents/service';
import { ArchivePacker } from './modules/downloads/packer';
import { DownloadPermissions } from './modules/downloads/permissions';
import { DownloadRepository } from './modules/downloads/repository';
import { DownloadService } from './modules/downloads/service';
import { EngineService } from './modules/engines/service';
import { ExportRepository } from './modules/export/repository';
import { ExportService } from './modules/export/service';
import { Inbox } from './modules/events/inbox';
import { NoticeRepository } from './modules/events/repository';
import { EventService } from './modules/events/service';
import { FileRepository } from './modules/files/repository';
import { SampleStore } from './modules/files/samples';
import { FileService } from './modules/files/service';
import { HistoryRepository } from './modules/history/repository';
import { HistoryService } from './modules/history/service';
import { ImportRepository } from './modules/imports/repository';
import { ImportService } from './modules/imports/service';
import { LookupService } from './modules/lookup/service';
import { createHunting } from './modules/hunts';
import { MetricsService } from './modules/metrics/service';
import { createAnnotating } from './modules/notes';
import { createRemoving } from './modules/removal';
import { ReportRepository } from './modules/reports/repository';
import { ReportService } from './modules/reports/service';
import { RoundRepository } from './modules/rescans/repository';
import { BackgroundRescans } from './modules/rescans/service';
import { MemberStore } from './modules/scans/members';
import { ScanNotices } from './modules/scans/notices';
import { ScanRepository } from './modules/scans/repository';
import { ScanRunner } from './modules/scans/runner';
import { ScanService } from './modules/scans/service';
import { VerdictStore } from './modules/scans/verdicts';
import { SearchRepository } from './modules/search/repository';
import { SearchService } from './modules/search/service';
import { SimilarRepository } from './modules/similar/repository';
import { SimilarService } from './modules/similar/service';
import { SubscriptionNotices } from './modules/subscriptions/notices';
import { SubscriptionRepository } from './modules/subscriptions/repository';
import { SubscriptionService } from './modules/subscriptions/service';
import { UrlFetcher } from './modules/uploads/fetcher';
import { UploadRepository } from './modules/uploads/repository';
import { UploadService } from './modules/uploads/service';
import { VirusTotalService } from './modules/virustotal/service';
import { AddressGuard } from './platform/outgoing/addressGuard';
import type { Platform } from './platform/platform';
import { closeStore } from './platform/store';
import { createScanner } from './scanning';

export type Services = ReturnType<typeof createServices>;

/** Wires the modules together. Each is made after those that it uses, so there can be no cycle. */
// eslint-disable-next-line @typescript-eslint/explicit-module-boundary-types -- `Services` is read from what this returns.
export function createServices(platform: Platform, guard = new AddressGuard(platform.settings.fetchAllow)) {
  const { database, settings } = platform;
  const scanner = createScanner({ processes: settings.scanProcesses });
  const engines = new EngineService(platform, scanner);
  const metrics = new MetricsService(platform.queue, engines.meter);

  const audit = new AuditService(new AuditRepository(database));
  const accounts = new AccountService(new AccountRepository(database), platform, audit);
  const doctor = new DoctorService(platform, accounts, engines, scanner);
  const reports = new ReportService(new ReportRepository(database), platform, accounts, audit);

  const authRepository = new AuthRepository(database);
  const links = new LinkService(authRepository, platform, accounts, audit);
  const sessions = new SessionService(authRepository, platform, accounts, links, audit);
  const singleSignOn = new SingleSignOn(platform, links, sessions);

  const fileRepository = new FileRepository(database);
  const samples = new SampleStore(fileRepository, platform);
  const files = new FileService(fileRepository, platform, samples);
  const analysis = new AnalysisService(new IndicatorRepository(database), files, samples, scanner);
  const history = new HistoryService(new HistoryRepository(database), platform);
  const similar = new SimilarService(new SimilarRepository(database), files);
  const search = new SearchService(new SearchRepository(database), history, files, engines.hashes, similar);
  const lookup = new LookupService(files, engines.hashes);
  const exporter = new ExportService(new ExportRepository(database), platform, files, search, lookup);

  const inbox = new Inbox(new NoticeRepository(database), platform, files);
  const eventStreams = new EventService(platform, sessions, files, inbox);
  const hunting = createHunting(platform, { accounts, files, samples, inbox });

  const scanRepository = new ScanRepository(database);
  const scans = new ScanService(scanRepository, platform, files, samples);

  const subscriptionRepository = new SubscriptionRepository(database);
  const subscriptions = new SubscriptionService(subscriptionRepository, platform, files);
  const subscribers = new SubscriptionNotices(
    subscriptionRepository,
    platform,
    accounts,
    files,
    scans,
    inbox,
  );
  const annotating = createAnnotating(platform, { files, subscribers, audit });

  const scanNotices = new ScanNotices(platform, files, scans, subscribers, hunting.liveHunts);
  const contentsRepository = new ContentsRepository(database);
  const contents = new ContentsService(contentsRepository, files);
  const passwords = new PasswordRepository(database, platform.secrets);
  const verdicts = new VerdictStore(scanRepository, contentsRepository, passwords, scanNotices);
  const members = new MemberStore(platform, files, samples, contentsRepository, passwords, verdicts);
  const scanRunner = new ScanRunner(scanRepository, {
    platform,
    files,
    samples,
    engines,
    scanner,
    scans,
    passwords,
    members,
    verdicts,
    notices: scanNotices,
  });

  const rescans = new BackgroundRescans(new RoundRepository(database), platform, engines, files, scanRunner);

  const uploadRepository = new UploadRepository(database);
  const uploads = new UploadService(uploadRepository, platform, files, samples, scans, audit);
  const imports = new ImportService(new ImportRepository(database), platform, uploads);
  const fetcher = new UrlFetcher(uploadRepository, platform, uploads, samples, guard, audit);

  const removing = createRemoving(platform, { fileRepository, uploadRepository, files, audit });

  const downloadRepository = new DownloadRepository(database);
  const permissions = new DownloadPermissions(accounts, files, samples);
  const downloads = new DownloadService(downloadRepository, platform, permissions, audit);
  const packer = new ArchivePacker(downloadRepository, platform, permissions, samples);
  const virusTotal = new VirusTotalService(files, samples, scans, permissions, audit);

  return {
    platform,
    ...annotating,
    ...hunting,
    accounts,
    analysis,
    audit,
    doctor,
    contents,
    downloads,
    engines,
    exporter,
    eventStreams,
    fetcher,
    files,
    history,
    imports,
    inbox,
    links,
    lookup,
    metrics,
    packer,
    ...removing,
    reports,
    rescans,
    samples,
    scanner,
    scanRunner,
    scans,
    search,
    sessions,
    similar,
    singleSignOn,
    subscriptions,
    uploads,
    virusTotal,
  };
}

/** Ends the work in the order that loses none of it. */
export async function closeServices({ platform, engines, scanner, huntRunner }: Services): Promise<void> {
  await platform.queue.stop();
  await scanner.close();
  await huntRunner.close();
  await engines.meter.save();
  await closeStore(platform);
}
