import { MAX_TLSH_DISTANCE, MIN_SSDEEP_SCORE } from '../../src/contract/limits';
import { onlyScanned, visibleFiles } from '../../src/server/modules/files/visibility';
import type * as Digests from '../../src/server/scanning/digests';
import type { Environment } from '../../tests/support/environment';
import { withStore } from '../../tests/support/stores/platform';
import { built } from './built';
import { VIEWER } from './corpusStore';

const { parseSsdeep, parseTlsh, ssdeepScore, tlshDistance } = built<typeof Digests>('scanning/digests');

/** The digests of every file that the viewer sees, in memory and parsed, so that a scan pays for comparing alone. */
export async function loadDigests(env: Environment) {
  const rows = await withStore(env, ({ database }) =>
    onlyScanned(visibleFiles(database.sql, { id: VIEWER }))
      .clearSelect()
      .select(['files.id', 'tlsh', 'ssdeep', 'imphash'])
      .$narrowType<{ tlsh: string; ssdeep: string }>()
      .execute(),
  );
  return rows
    .sort((a, b) => a.id - b.id)
    .map((row) => ({ ...row, bytes: parseTlsh(row.tlsh)!, blockSize: parseSsdeep(row.ssdeep)[0].blockSize }));
}

export type Digested = Awaited<ReturnType<typeof loadDigests>>[number];

/** The ids of the files that are like `own` by each method, itself among them. */
export function plainScan(all: Digested[], own: Digested) {
  const found = { tlsh: new Set<number>(), ssdeep: new Set<number>(), imphash: new Set<number>() };
  const windows = parseSsdeep(own.ssdeep).flatMap(({ text }) =>
    [...text].slice(6).map((_, at) => text.slice(at, at + 7)),
  );
  // Digests with no window in common score 0.
  const sharesWindow = new RegExp(windows.join('|').replaceAll('+', '\\+'));
  for (const { id, bytes, blockSize, ssdeep, imphash } of all) {
    if (tlshDistance(own.bytes, bytes) <= MAX_TLSH_DISTANCE) found.tlsh.add(id);
    if (imphash !== null && imphash === own.imphash) found.imphash.add(id);
    const isComparable = blockSize <= own.blockSize * 2 && own.blockSize <= blockSize * 2;
    if (isComparable && sharesWindow.test(ssdeep) && ssdeepScore(own.ssdeep, ssdeep) >= MIN_SSDEEP_SCORE)
      found.ssdeep.add(id);
  }
  return found;
}
