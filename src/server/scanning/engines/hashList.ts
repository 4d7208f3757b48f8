import type { Finding } from '../../../contract/schemas/scans';
import type { EngineInfo, EngineSpec } from '../types';

export function hashListEngine(
  info: EngineInfo & { isGood: boolean },
  hasAny: (hashes: string[]) => Promise<boolean>,
): EngineSpec {
  const { isGood, ...engine } = info;
  const finding: Finding = isGood
    ? { name: `Listed in ${info.name}`, severity: 'info', tags: ['known-good'] }
    : { name: `Listed in ${info.name}`, severity: 'malicious', tags: [] };
  return {
    ...engine,
    vouches: isGood,
    scan: async ({ md5, sha1, sha256 }) => ((await hasAny([md5, sha1, sha256])) ? [finding] : []),
  };
}
