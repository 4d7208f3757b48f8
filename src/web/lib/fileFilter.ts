import { formatBytes } from '../../contract/bytes';
import { revealInvisible } from './hostileText';

interface Candidate {
  name: string;
  type: string;
  size: number;
}

interface FileLimits {
  /** Extensions (`.exe`) and media types (`image/*`); empty accepts anything. */
  accept: readonly string[];
  minBytes?: number;
  maxBytes?: number;
}

function matches({ name, type }: Candidate, pattern: string): boolean {
  if (pattern.startsWith('.')) return name.toLowerCase().endsWith(pattern);
  if (pattern === '*/*') return true;
  return pattern.endsWith('/*') ? type.startsWith(pattern.slice(0, -1)) : type === pattern;
}

/** Why these files cannot be uploaded, or null when they are one file within the limits. */
export function findRefusal(
  files: readonly Candidate[],
  { accept, minBytes = 0, maxBytes = Infinity }: FileLimits,
): string | null {
  const [file] = files;
  if (!file || files.length > 1) return 'Please submit one file at a time.';

  const name = revealInvisible(file.name);
  if (accept.length > 0 && !accept.some((pattern) => matches(file, pattern.trim().toLowerCase()))) {
    return `${name} is not of an accepted type (${accept.join(', ')}).`;
  }
  const sized = `${name} is ${formatBytes(file.size)}`;
  if (file.size < minBytes) return `${sized}, and an upload must be at least ${formatBytes(minBytes)}.`;
  if (file.size > maxBytes) return `${sized}, and an upload can be at most ${formatBytes(maxBytes)}.`;
  return null;
}
