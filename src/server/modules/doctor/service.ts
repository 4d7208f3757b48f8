import { Readable } from 'node:stream';
import { receive } from '../../platform/blobs/receive';
import { messageOf } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { counted } from '../../platform/text';
import type { EngineResult, Scanner } from '../../scanning';
import type { AccountService } from '../accounts/service';
import type { EngineService } from '../engines/service';
import { platformChecks, type Check } from './checks';

export interface Diagnosis {
  subject: string;
  isWell: boolean;
  /** How it is, and if it is not well, how to mend it. */
  text: string;
}

const HARMLESS = Buffer.from('A harmless text, with which Assay checks its engines.\n');

const diagnose = (check: Check): Promise<Diagnosis> =>
  check.run().then(
    (text) => ({ subject: check.subject, isWell: true, text }),
    (error: unknown) => ({
      subject: check.subject,
      isWell: false,
      text: `${messageOf(error).replace(/\.?$/, '.')} ${check.remedy}`,
    }),
  );

/** Tries each part of an installation for real. */
export class DoctorService {
  constructor(
    private readonly platform: Platform,
    private readonly accounts: AccountService,
    private readonly engines: EngineService,
    private readonly scanner: Scanner,
  ) {}

  async *examine(): AsyncIterable<Diagnosis> {
    for (const check of platformChecks(this.platform, this.accounts)) yield diagnose(check);

    const scanned = await this.scanHarmlessFile();
    for (const { name, signature_count, problem } of (await this.engines.list()).results) {
      const result = scanned.find((engine) => engine.name === name);
      const trouble = result?.state === 'failed' ? `${result.reason} ${result.remedy}` : problem;
      const size = signature_count === null ? '' : `, with ${counted(signature_count, 'signature')}`;
      yield { subject: `Engine ${name}`, isWell: !trouble, text: trouble ?? `scans${size}` };
    }
  }

  private scanHarmlessFile(): Promise<EngineResult[]> {
    return this.platform.temporaryFiles.with(async (path) => {
      const sample = {
        ...(await receive(Readable.from([HARMLESS]), path, HARMLESS.length)),
        name: 'harmless.txt',
      };
      return (await this.scanner.scan(sample, await this.engines.active())).results;
    });
  }
}
