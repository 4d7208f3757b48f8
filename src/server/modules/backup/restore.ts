import { json, text } from 'node:stream/consumers';
import { formatBytes } from '../../../contract/bytes';
import { applyMigrations, pendingAfter } from '../../platform/database/migrate';
import type { Store } from '../../platform/store';
import { readArchive, type Member } from './archive';
import { withCrew, type StartTask } from './crew';
import { FILES, FORMAT, MANIFEST, recordCount, SECRET_KEY, stepOf, TABLES } from './manifest';
import type { Manifest, Totals, Watcher } from './manifest';
import { BackupRepository } from './repository';
import { RestoredFiles } from './restoredFiles';
import { rowsIn } from './rowChunks';
import { checkSeal } from './seal';

export interface VerifiedBackup {
  file: string;
  length: number;
  manifest: Manifest;
}

/** Throws for a file that is damaged, or that this release cannot restore. It touches no store. */
export async function verifyBackup(file: string, watcher: Watcher): Promise<VerifiedBackup> {
  const length = await checkSeal(file, watcher);
  for await (const { content } of readArchive(file, length)) {
    const manifest = (await json(content)) as Manifest;
    if (manifest.format > FORMAT)
      throw new Error(`it is from a newer release of Assay (${manifest.version}). Upgrade Assay.`);
    pendingAfter(manifest.migrations);
    return { file, length, manifest };
  }
  throw new Error('it is not an Assay backup.');
}

/** One run. The records go in by one transaction, which commits only when all else is in place. */
export class Restore {
  private readonly totals: Totals = { records: 0, files: 0, bytes: 0 };
  private readonly repository: BackupRepository;
  private readonly files: RestoredFiles;
  private key = '';

  constructor(
    private readonly store: Store,
    private readonly backup: VerifiedBackup,
    private readonly watcher: Watcher,
  ) {
    this.repository = new BackupRepository(store.database);
    this.files = new RestoredFiles(store);
  }

  async run(): Promise<Totals> {
    const { database } = this.store;
    if (!(await this.repository.isUnused()))
      throw new Error(
        `${database.backend.place} is in use. Restore into a new store, before starting Assay on it.`,
      );
    try {
      await database.transaction(() => this.fill());
      return this.totals;
    } catch (error) {
      // If the store itself is what failed, its files stay marked for the next restore to clear.
      await this.undo().catch(() => {});
      throw error;
    }
  }

  private async fill(): Promise<void> {
    const { database } = this.store;
    const { migrations, counters } = this.backup.manifest;
    if (!(await this.repository.isEmpty()))
      throw new Error(`${database.backend.place} is not empty. Restore into a new store.`);
    await this.files.begin();
    // The rows fit the schema of their own release. From there they go the way of any upgrade.
    await applyMigrations(database, migrations);
    await this.repository.load(counters, () => this.copyMembers());
    await this.checkCounts();
    await applyMigrations(database, pendingAfter(migrations));
    this.watcher.signal.throwIfAborted();
    await this.files.finish(this.key);
  }

  // A commit whose answer was lost may have happened all the same.
  private async undo(): Promise<void> {
    if (await this.repository.isEmpty()) await this.files.undo();
  }

  private async copyMembers(): Promise<void> {
    const { file, length } = this.backup;
    const known = await this.repository.tableNames();
    await withCrew(async (start) => {
      for await (const member of readArchive(file, length)) {
        this.watcher.signal.throwIfAborted();
        const [folder, table = ''] = member.name.split('/');
        if (folder === FILES) await this.copyFile(member, start);
        else if (folder === TABLES) await this.copyRows(member, known.includes(table) ? table : undefined);
        else if (folder === SECRET_KEY) this.key = await text(member.content);
        else if (folder === MANIFEST) await text(member.content);
        else throw new Error(`it holds ${member.name}, which belongs in no backup.`);
      }
    });
  }

  private async copyRows(member: Member, table: string | undefined): Promise<void> {
    const rows = await rowsIn(member);
    if (!table) return;
    await this.repository.insert(table, rows);
    this.totals.records += rows.length;
    this.watcher.progress(stepOf('Records', this.totals.records, recordCount(this.backup.manifest)));
  }

  private async copyFile(member: Member, start: StartTask): Promise<void> {
    await this.files.add(member.name.slice(FILES.length + 1), member.content, start);
    this.totals.files += 1;
    this.totals.bytes += member.size;
    this.watcher.progress(
      `Files: ${formatBytes(this.totals.bytes)} of about ${formatBytes(this.backup.length)}`,
    );
  }

  private async checkCounts(): Promise<void> {
    const counts = await this.repository.rowCounts();
    for (const [table, count] of Object.entries(this.backup.manifest.tables)) {
      if (!(table in counts)) this.watcher.warn(`The table ${table} is not Assay's, and was left out.`);
      else if (counts[table] !== count) throw new Error(`it is damaged: ${table} should have ${count} rows.`);
    }
  }
}
