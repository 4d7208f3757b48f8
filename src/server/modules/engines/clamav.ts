import { existsSync } from 'node:fs';
import { formatBytes } from '../../../contract/bytes';
import type { EngineSummary } from '../../../contract/schemas/engines';
import type { Platform } from '../../platform/platform';
import { MINUTE, SECOND } from '../../platform/time';
import type { EngineSpec } from '../../scanning';
import { askSignatureDate } from '../../scanning/engines/clamav/client';
import { CLAMAV, clamavEngine, SURELY_SCANNED_BYTES } from '../../scanning/engines/clamav/engine';
import { findSilentOptions, turnOn, type AlertOption } from '../../scanning/engines/clamav/selfCheck';
import type { Address } from '../../scanning/engines/exchange';
import { DiscoveryRepository } from './repository';
import { describeFailure, summaryOf, type EngineSource } from './source';

const LOOK_AGAIN_MS = 10 * SECOND;
// Each self-check leaves two alerts in clamd's log.
const TRUST_SELF_CHECK_MS = 10 * MINUTE;

interface Sighting {
  address: Address;
  isUp: boolean;
  defTime: string | null;
}

/** ClamAV, where it is configured or has ever been found running. */
export class ClamavSource implements EngineSource {
  private readonly repository: DiscoveryRepository;
  private latest?: { at: number; sighting: Promise<Sighting | undefined> };
  private selfCheckPassedAt = 0;

  constructor(private readonly platform: Platform) {
    this.repository = new DiscoveryRepository(platform.database);
  }

  async active(): Promise<EngineSpec[]> {
    const sighting = await this.find();
    return sighting ? [this.engineAt(sighting)] : [];
  }

  async list(): Promise<EngineSummary[]> {
    const sighting = await this.find();
    if (!sighting) return [];
    const problem = await this.problemAt(sighting.address).catch(describeFailure);
    return [summaryOf(this.engineAt(sighting), 'clamav', problem)];
  }

  async versions(): Promise<unknown[]> {
    const sighting = await this.find();
    return sighting ? [await askSignatureDate(sighting.address)] : [];
  }

  private engineAt({ address, defTime }: Sighting): EngineSpec {
    return clamavEngine(address, defTime, () => this.silentOptions(address));
  }

  private async problemAt(address: Address): Promise<string | null> {
    await askSignatureDate(address);
    const silent = await this.silentOptions(address);
    if (silent.length === 0) return null;
    const effect = silent.includes('AlertExceedsMax')
      ? `, so no file over ${formatBytes(SURELY_SCANNED_BYTES)} can be clean`
      : '';
    return `It does not report what it skips${effect}. ${turnOn(silent)}.`;
  }

  private async silentOptions(address: Address): Promise<AlertOption[]> {
    if (Date.now() - this.selfCheckPassedAt < TRUST_SELF_CHECK_MS) return [];
    const silent = await findSilentOptions(address);
    if (silent.length === 0) this.selfCheckPassedAt = Date.now();
    return silent;
  }

  private async find(): Promise<Sighting | undefined> {
    const { latest } = this;
    if (latest && Date.now() - latest.at < LOOK_AGAIN_MS) {
      // Looking for an absent socket costs next to nothing, and finds clamd the moment that it starts.
      const sighting = await latest.sighting.catch(() => undefined);
      if (sighting?.isUp) return sighting;
    }
    this.latest = { at: Date.now(), sighting: this.look() };
    return this.latest.sighting;
  }

  private async look(): Promise<Sighting | undefined> {
    const { clamd } = this.platform.settings;
    if (clamd === 'off') return undefined;
    const addresses = 'at' in clamd ? [clamd.at] : clamd.lookAt;
    for (const address of addresses) {
      if (!('at' in clamd) && 'path' in address && !existsSync(address.path)) continue;
      const defTime = await askSignatureDate(address).catch(() => undefined);
      if (defTime === undefined) continue;
      await this.repository.remember(CLAMAV);
      return { address, isUp: true, defTime };
    }
    this.selfCheckPassedAt = 0;
    const [address] = addresses;
    const isExpected = 'at' in clamd || (await this.repository.wasSeen(CLAMAV));
    return isExpected && address ? { address, isUp: false, defTime: null } : undefined;
  }
}
