import { createHash } from 'node:crypto';
import type { EngineList } from '../../../contract/schemas/engines';
import { COMMAND } from '../../platform/installation';
import type { Platform } from '../../platform/platform';
import type { EngineSpec, Scanner } from '../../scanning';
import { CLAMAV } from '../../scanning/engines/clamav/engine';
import { ClamavSource } from './clamav';
import { HashLists } from './hashes/service';
import { icapSource } from './icap';
import { EngineMeter } from './meter';
import { STARTER_PACK } from './names';
import { RulePacks } from './rules/service';
import type { EngineSource } from './source';

const PUBLIC_PACK = 'https://github.com/YARAHQ/yara-forge/releases/latest/download/yara-forge-rules-core.zip';

/** Which engines there are. Every answer follows the database, so a change needs no restart. */
export class EngineService {
  readonly rules: RulePacks;
  readonly hashes: HashLists;
  readonly meter: EngineMeter;
  private readonly sources: EngineSource[];

  constructor(platform: Platform, scanner: Scanner) {
    this.rules = new RulePacks(platform, scanner, () => this.names());
    this.hashes = new HashLists(platform, () => this.names());
    this.meter = new EngineMeter(platform);
    this.sources = [this.rules, this.hashes, new ClamavSource(platform), icapSource(platform.settings)];
  }

  async active(): Promise<EngineSpec[]> {
    const engines = await Promise.all(this.sources.map((source) => source.active()));
    return engines.flat().map((engine) => this.meter.timed(engine));
  }

  async list(): Promise<EngineList> {
    const results = (await Promise.all(this.sources.map((source) => source.list()))).flat();
    return {
      results,
      starter_only: results.every(({ name, kind }) => name === STARTER_PACK || kind === 'known-good'),
      add_rules_command: `${COMMAND} rules add yara-forge ${PUBLIC_PACK}`,
    };
  }

  /** Changes whenever an engine's signatures do. Null while an engine is down. */
  async signatureDigest(): Promise<string | null> {
    const versions = await Promise.all(
      this.sources.map((source) => source.versions?.().catch(() => null) ?? source.active()),
    );
    return versions.includes(null)
      ? null
      : createHash('sha256').update(JSON.stringify(versions)).digest('hex');
  }

  private async names(): Promise<string[]> {
    const engines = [...(await this.rules.packs()), ...(await this.active())];
    return [CLAMAV, ...engines.map(({ name }) => name)];
  }
}
