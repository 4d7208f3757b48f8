import type { BlobStore } from './blobs/store';
import type { TemporaryFiles } from './blobs/temporaryFiles';
import type { Database } from './database/database';
import { prepareDatabase } from './database/open';
import { Events } from './events';
import { checkHalvesMatch } from './halves';
import type { Logger } from './logger';
import { Mailer } from './mail';
import { DatabaseQueue } from './queue/databaseQueue';
import type { Queue } from './queue/queue';
import { Secrets } from './secrets';
import type { Settings } from './settings/settings';
import { closeStore, connectStore } from './store';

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
  const store = await connectStore(settings, options);
  const { database, blobs, temporaryFiles, folder, secretKey } = store;
  try {
    await checkHalvesMatch(store, settings);
    await prepareDatabase(database, log);
    const queue = new DatabaseQueue(database, log);
    return {
      settings,
      log,
      database,
      blobs,
      temporaryFiles,
      cacheFolder: folder.cache,
      queue,
      events: new Events(database),
      mailer: new Mailer(settings, queue, log),
      secrets: new Secrets(await secretKey.readOrMake(database)),
    };
  } catch (error) {
    await closeStore(store);
    throw error;
  }
}
