import { MAX_EXPORT_FILES } from '../../../contract/limits';
import type { SearchFilters } from '../../../contract/schemas/search';
import { Refusal } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { counted } from '../../platform/text';
import type { FileService } from '../files/service';
import type { Viewer, VisibleFile } from '../files/visibility';
import type { LookupService } from '../lookup/service';
import type { SearchService } from '../search/service';
import { toRecord, type FileRecord, type LookupRecord } from './records';
import type { ExportRepository } from './repository';

export class ExportService {
  constructor(
    private readonly repository: ExportRepository,
    private readonly platform: Platform,
    private readonly files: FileService,
    private readonly search: SearchService,
    private readonly lookup: LookupService,
  ) {}

  /** Every match or a refusal: a list that was cut short would pass for the whole. */
  async ofSearch(viewer: Viewer, filters: SearchFilters): Promise<FileRecord[]> {
    const { ids } = await this.search.newest(viewer, filters, MAX_EXPORT_FILES + 1);
    if (ids.length > MAX_EXPORT_FILES) {
      throw new Refusal(
        `An export holds at most ${counted(MAX_EXPORT_FILES, 'file')}. Narrow the search, for example by date.`,
      );
    }
    const files = await this.files.inOrder(viewer, ids);
    return files.map(await this.recorder(files));
  }

  async ofLookup(viewer: Viewer, text: string): Promise<LookupRecord[]> {
    const found = await this.lookup.lookUp(viewer, text);
    const recordOf = await this.recorder(found.flatMap(({ file }) => file ?? []));
    return found.map(({ hash, lists, file }) => ({ hash, lists, file: file ? recordOf(file) : null }));
  }

  private async recorder(files: VisibleFile[]): Promise<(file: VisibleFile) => FileRecord> {
    const findingsOf = await this.repository.findingsOf(files);
    const { dashboardUrl } = this.platform.settings;
    return (file) => toRecord(file, { ...findingsOf(file), link: `${dashboardUrl}/files/${file.sha1}` });
  }
}
