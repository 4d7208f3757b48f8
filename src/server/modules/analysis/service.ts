import type { Analysis } from '../../../contract/schemas/analysis';
import type { Scanner } from '../../scanning';
import { EngineFailure } from '../../scanning/failure';
import type { SampleStore } from '../files/samples';
import type { FileService } from '../files/service';
import { isScanned, type Viewer, type VisibleFile } from '../files/visibility';
import type { IndicatorRepository } from './repository';

const BYTES_ARE_GONE =
  'Assay no longer holds the bytes of this file. Upload it again for the whole analysis.';
const WITHHELD = 'The submitter did not make this file available for download, so its text is not shown.';

/** The strings of a text file, or the body of a mail, are as good as a download. */
const withoutText = ({ mail, notes, ...rest }: Analysis): Analysis => ({
  ...rest,
  strings: undefined,
  mail: mail && { ...mail, body: null },
  notes: [...notes, WITHHELD],
});

/** Analyses a file when someone looks, so that a scan pays only for the indicators that search needs. */
export class AnalysisService {
  constructor(
    private readonly indicators: IndicatorRepository,
    private readonly files: FileService,
    private readonly samples: SampleStore,
    private readonly scanner: Scanner,
  ) {}

  async analyze(viewer: Viewer, hash: string): Promise<Analysis> {
    const file = await this.samples.checked(await this.files.get(viewer, hash));
    if (!file.has_bytes) return this.stored(file, BYTES_ARE_GONE);
    try {
      const analysis = await this.samples.withLocalFile(file, (path) =>
        this.scanner.runJob('analyzeFile', path),
      );
      return file.is_withheld ? withoutText(analysis) : analysis;
    } catch (error) {
      if (!(error instanceof EngineFailure)) throw error;
      return this.stored(file, `The file could not be analysed. ${error.message}`);
    }
  }

  private async stored(file: VisibleFile, note: string): Promise<Analysis> {
    return { indicators: isScanned(file) ? await this.indicators.of(file.id) : [], notes: [note] };
  }
}
