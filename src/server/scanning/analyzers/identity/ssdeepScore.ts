import { SSDEEP_LENGTH, SSDEEP_MIN_BLOCK, SSDEEP_WINDOW } from './ssdeep';

/** One half of a digest. Two files score above 0 only where parts of one block size share seven characters in a row. */
export interface SsdeepPart {
  blockSize: number;
  text: string;
}

/** A digest's two parts, with runs cut to three characters, as they are compared. Empty for anything else. */
export function parseSsdeep(digest: string): SsdeepPart[] {
  const [, size, ...texts] = /^(\d+):([\w+/]{0,64}):([\w+/]{0,64})$/.exec(digest.trim()) ?? [];
  return texts.map((text, index) => ({
    blockSize: Number(size) * 2 ** index,
    text: text.replace(/(.)\1{3,}/g, '$1$1$1'),
  }));
}

function shareAWindow(a: string, b: string): boolean {
  for (let at = 0; at + SSDEEP_WINDOW <= a.length; at++) {
    if (b.includes(a.slice(at, at + SSDEEP_WINDOW))) return true;
  }
  return false;
}

function longestCommonSubsequence(a: string, b: string): number {
  let above: number[] = [];
  for (const character of a) {
    const row = [0];
    for (let at = 0; at < b.length; at++) {
      row.push(character === b[at] ? (above[at] ?? 0) + 1 : Math.max(above[at + 1] ?? 0, row[at] ?? 0));
    }
    above = row;
  }
  return above[b.length] ?? 0;
}

function partScore({ blockSize, text: a }: SsdeepPart, b: string): number {
  if (!shareAWindow(a, b)) return 0;
  const total = a.length + b.length;
  const edits = total - 2 * longestCommonSubsequence(a, b);
  const score = 100 - Math.floor((100 * Math.floor((edits * SSDEEP_LENGTH) / total)) / SSDEEP_LENGTH);
  // Short digests of tiny files must not pass for a close match.
  return Math.min(score, Math.floor(blockSize / SSDEEP_MIN_BLOCK) * Math.min(a.length, b.length));
}

/** From 0, nothing in common, to 100. */
export function ssdeepScore(digestA: string, digestB: string): number {
  const [a, b] = [parseSsdeep(digestA), parseSsdeep(digestB)];
  if (a.length && JSON.stringify(a) === JSON.stringify(b)) return 100;
  const scores = a.flatMap((part) =>
    b.filter(({ blockSize }) => blockSize === part.blockSize).map(({ text }) => partScore(part, text)),
  );
  return Math.max(0, ...scores);
}
