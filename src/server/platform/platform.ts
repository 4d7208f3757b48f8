import { holdsSamples, type BlobStore } from './blobs/store';
import type { TemporaryFiles } from './blobs/temporaryFiles';
import type { Database } from './database/database';
import { prepareDatabase } from './database/open';
import { Refusal } from './errors';
import { Events } from './events';
import type { Logger } from './logger';
import { Mailer } from './mail';
import { DatabaseQueue } from './queue/databaseQueue';
import type { Queue } from './queue/queue';
import { newToken, Secrets } from './secrets';
import type { Settings } from './settings/settings';
import { closeStore, connectStore, type Store } from './store';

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

const HOW_TO_MOVE =
  'Give every process the same ASSAY_DATABASE_URL and ASSAY_S3_URL. To move data, use backup and restore.';

const hasAccounts = async ({ sql }: Database): Promise<boolean> =>
  (await sql.selectFrom('accounts').select('id').limit(1).execute()).length > 0;

/** With one half of another installation, a process would take files for lost, or sweep them away. */
async function checkHalvesMatch({ database, blobs }: Store, hasKey: boolean): Promise<void> {
  const { place } = database.backend;
  const isUsed = await hasAccounts(database);
  if (isUsed && !hasKey)
    throw new Refusal(`The files and secret.key of ${place} are not at ${blobs.place}. ${HOW_TO_MOVE}`);
  if (!isUsed && (await holdsSamples(blobs)))
    throw new Refusal(`${blobs.place} holds files, but ${place} has no record of them. ${HOW_TO_MOVE}`);
}

async function sharedKey(store: Store, { databaseUrl, s3 }: Settings): Promise<string> {
  const { database, secretKey } = store;
  const found = await secretKey.read();
  if (found && (await hasAccounts(database))) return found;
  // Of processes that start together, only one makes the key.
  return database.transaction(async () => {
    const stored = await secretKey.read();
    if (databaseUrl || s3) await checkHalvesMatch(store, stored !== undefined);
    const key = stored ?? newToken();
    if (!stored) await secretKey.write(key);
    return key;
  });
}

/** Opens the store that the settings name. Only with `create` is a missing one made. */
export async function openPlatform(
  settings: Settings,
  log: Logger,
  options: { create: boolean },
): Promise<Platform> {
  const store = await connectStore(settings, options);
  const { database, blobs, temporaryFiles, folder } = store;
  try {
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
      secrets: new Secrets(await sharedKey(store, settings)),
    };
  } catch (error) {
    await closeStore(store);
    throw error;
  }
}
