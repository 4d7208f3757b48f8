import type { Severity } from '../../../contract/schemas/scans';
import type { RuleMatch } from './runtime';

const SEVERITY_WORDS: [RegExp, Severity][] = [
  [/^(malicious|malware|critical|severe|very.?high|high)$/i, 'malicious'],
  [/^(suspicious|medium|moderate|warning|low)$/i, 'suspicious'],
  [/^(info|informational|informative|notice|none)$/i, 'info'],
];

// Collections put their source's name first, as in SIGNATURE_BASE_SUSP_…, so a marker may follow an underscore.
const SUSPICIOUS_NAME = /(^|_)(SUSP|SUSPICIOUS|PUA|PUP|HUNT|HUNTING)_/i;
const INFO_NAME = /(^(info|Info)|(^|_)INFO)_(?![Ss]teal|STEAL)/;

function numberIn(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : undefined;
}

/** Out of 100. A `severity` of 10 or less is out of 10, and then never so low as to only tag. */
function scoreOf(meta: RuleMatch['meta']): number | undefined {
  const level = numberIn(meta.severity);
  return numberIn(meta.score) ?? (level && level <= 10 ? Math.max(40, level * 10) : level);
}

/** A severity in words decides. Otherwise the milder of name and score does, and silence means malicious. */
export function severityOf({ rule, meta }: Pick<RuleMatch, 'rule' | 'meta'>): Severity {
  const word = typeof meta.severity === 'string' ? meta.severity.trim() : '';
  const stated = SEVERITY_WORDS.find(([pattern]) => pattern.test(word));
  if (stated) return stated[1];

  const score = scoreOf(meta) ?? 100;
  if (score < 40 || INFO_NAME.test(rule)) return 'info';
  return score < 70 || SUSPICIOUS_NAME.test(rule) ? 'suspicious' : 'malicious';
}
