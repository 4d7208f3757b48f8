import type { Finding } from '../../../contract/schemas/scans';
import { EngineFailure } from '../failure';
import { familyTags } from '../tags';
import type { ScanContext } from '../types';

export const RAISE_LIMITS =
  "Raise the scanner's limits and rescan the file, or upload its contents separately.";

/** Reads the name that an antivirus reports. ClamAV, also behind ICAP, reports what it skipped in the same way. */
export function findingsOfThreat(name: string, { hasEncryptedContents }: ScanContext): Finding[] {
  if (name.startsWith('Heuristics.Limits.Exceeded')) {
    throw new EngineFailure(
      `The file is over one of its limits, so it scanned only a part (${name}).`,
      RAISE_LIMITS,
    );
  }
  if (name.startsWith('Heuristics.Encrypted')) {
    if (hasEncryptedContents) return [];
    throw new EngineFailure(`It met encrypted content (${name}).`, 'Decrypt the file and upload the result.');
  }
  // As in Win.Trojan.Emotet-9953178-0.
  const family = /^\w+\.\w+\.(\w+)-\d+-\d+$/.exec(name)?.slice(1) ?? [];
  const isHeuristic = /^(heur(istics?)?|pua|suspicious)\b/i.test(name);
  return [{ name, severity: isHeuristic ? 'suspicious' : 'malicious', tags: familyTags(family) }];
}
