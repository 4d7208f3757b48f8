import { createReadStream } from 'node:fs';
import { formatBytes } from '../../../../contract/bytes';
import { MIB } from '../../../../contract/limits';
import { EngineFailure } from '../../failure';
import type { EngineSpec } from '../../types';
import type { Address } from '../exchange';
import { findingsOfThreat } from '../threatNames';
import { scanBytes } from './client';
import { turnOn, type AlertOption } from './selfCheck';

export const CLAMAV = 'ClamAV';

/** clamd cannot be asked for its limits, but none is set this low. Nesting is no worry: members are sent one by one. */
export const SURELY_SCANNED_BYTES = MIB;

async function* read(path: string): AsyncIterable<Buffer> {
  yield* createReadStream(path);
}

export const clamavEngine = (
  address: Address,
  defTime: string | null,
  silentOptions: () => Promise<AlertOption[]>,
): EngineSpec => ({
  name: CLAMAV,
  signatureCount: null,
  defTime,
  async scan({ path, size }, context) {
    const threat = await scanBytes(address, read(path), context.timeLimitMs);
    if (threat) return findingsOfThreat(threat, context);
    if (size > SURELY_SCANNED_BYTES && (await silentOptions()).includes('AlertExceedsMax')) {
      throw new EngineFailure(
        `It is set to answer OK for what it skips, so that answer proves nothing for a file over ${formatBytes(SURELY_SCANNED_BYTES)}.`,
        `${turnOn(['AlertExceedsMax'])}, then rescan the file.`,
      );
    }
    return [];
  },
});
