import { DiskStore } from './blobs/diskStore';
import type { BlobStore } from './blobs/store';
import { TemporaryFiles } from './blobs/temporaryFiles';
import type { Database } from './database/database';
import { openSqlite } from './database/sqlite';
import { openDataFolder, readSecretKey } from './dataFolder';
import { Events } from './events';
import type { Logger } from './logger';
import { Mailer } from './mail';
import { EmbeddedQueue } from './queue/embeddedQueue';
import type { Queue } from './queue/queue';
import { Secrets } from './secrets';
import type { Settings } from './settings/settings';

/** All that modules need of the world outside the process. */
export interface Platform {
  settings: Settings;
  log: Logger;
  database: Database;
  blobs: BlobStore;
  temporaryFiles: TemporaryFiles;
  /** For what this machine can make again. */
  cacheFolder: string;
  queue: Queue;
  events: Events;
  mailer: Mailer;
  secrets: Secrets;
}

/** Opens the store that the settings name. Only with `create` is a missing one made. */
export async function openPlatform(
  settings: Settings,
  log: Logger,
  options: { create: boolean },
): Promise<Platform> {
  const folder = await openDataFolder(settings.dataDir, options);
  const database = await openSqlite(folder.database);
  const queue = new EmbeddedQueue(database, log);
  return {
    settings,
    log,
    database,
    blobs: new DiskStore(folder.blobs),
    temporaryFiles: new TemporaryFiles(folder.temporary),
    cacheFolder: folder.cache,
    queue,
    events: new Events(database),
    mailer: new Mailer(settings, queue, log),
    secrets: new Secrets(await readSecretKey(folder)),
  };
}
