import { holdsSamples } from './blobs/store';
import type { Database } from './database/database';
import { Refusal } from './errors';
import type { Settings } from './settings/settings';
import type { Store } from './store';

const SAME_SETTINGS = 'Give every process the same ASSAY_DATABASE_URL and ASSAY_S3_URL';

async function hasAccounts({ backend, sql }: Database): Promise<boolean> {
  if (!(await backend.tableNames(sql)).includes('accounts')) return false;
  return (await sql.selectFrom('accounts').select('id').limit(1).execute()).length > 0;
}

/**
 * Refuses records without their files, and files without their records: a process would take them for lost.
 * An installation gets its key, then an account, then files. Asking in the reverse order holds while another starts it.
 */
export async function checkHalvesMatch(
  { database, blobs, secretKey }: Store,
  settings: Settings,
): Promise<void> {
  const { place } = database.backend;
  const hasSamples = await holdsSamples(blobs);
  const isUsed = await hasAccounts(database);
  if (hasSamples && !isUsed) {
    throw new Refusal(
      `${blobs.place} holds files, but ${place} has no record of them. ${SAME_SETTINGS}, or finish the restore that was cut short.`,
    );
  }
  // In one folder the two cannot be mixed up, and a lost key is simply made anew.
  if (isUsed && (settings.databaseUrl || settings.s3) && !(await secretKey.read())) {
    throw new Refusal(
      `The files and secret.key of ${place} are not at ${blobs.place}. ${SAME_SETTINGS}. To move data, use backup and restore.`,
    );
  }
}
