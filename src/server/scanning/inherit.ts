// What a container takes over from the things inside it.
import type { MemberRef } from '../../contract/schemas/files';
import type { Finding } from '../../contract/schemas/scans';
import { findingsOf, gapOf, gravestFirst, isThreat, resultOf, type Failure } from './results';
import type { EngineResult, ScanGap, ScanReport } from './types';

const MAX_FINDINGS = 100;
const MAX_GAPS = 20;
const MAX_ALIKE = 3;

export interface Inner extends MemberRef {
  report: Pick<ScanReport, 'results' | 'gaps'>;
}

const within = (outer: string, inner?: string): string => (inner ? `${outer}/${inner}` : outer);

/** Ten thousand members may say the same thing. */
function atMost<T>(limit: number, items: T[], kindOf: (item: T) => string): T[] {
  const counts = new Map<string, number>();
  return items.filter((item) => {
    const count = (counts.get(kindOf(item)) ?? 0) + 1;
    counts.set(kindOf(item), count);
    return count <= limit;
  });
}

const resultsBy = (engine: string, { report }: Inner): EngineResult[] =>
  report.results.filter(({ name }) => name === engine);

/** An engine that opens archives reports a threat at every level above it. Only where it lies is passed on. */
const innermost = (findings: Finding[]): Finding[] =>
  findings.filter(
    ({ name, member }) => member ?? !findings.some((other) => other.member && other.name === name),
  );

/** A part speaks for its document in all things. A member passes on its threats, and keeps its mere tags. */
function inheritedFindings(engine: string, contents: Inner[]): Finding[] {
  const findings = contents.flatMap((inner) =>
    resultsBy(engine, inner)
      .flatMap((result) => innermost(findingsOf(result)))
      .filter((finding) => inner.hash === null || isThreat(finding))
      .map(({ member, ...finding }) => ({
        ...finding,
        member: { path: within(inner.path, member?.path), hash: member?.hash ?? inner.hash },
      })),
  );
  const oncePerFile = atMost(1, gravestFirst(findings), ({ name, member }) => `${name} ${member?.hash}`);
  return atMost(MAX_ALIKE, oncePerFile, ({ name }) => name).slice(0, MAX_FINDINGS);
}

function firstFailure(own: EngineResult, contents: Inner[]): Failure | undefined {
  if (own.state === 'failed') return own;
  for (const inner of contents) {
    const [result] = resultsBy(own.name, inner);
    if (result?.state === 'failed') return { ...result, path: within(inner.path, result.path) };
  }
  return undefined;
}

/** An engine has finished only when it has on everything inside, and has detected when it has anywhere. */
export function inherit(own: Inner['report'], contents: Inner[]): Inner['report'] {
  const gaps: ScanGap[] = [...own.gaps];
  const results = own.results.map((result) => {
    if (result.vouches || contents.length === 0) return result;
    const merged = resultOf(result, [...findingsOf(result), ...inheritedFindings(result.name, contents)]);
    const failure = firstFailure(result, contents);
    if (failure && merged.state !== 'detected') return failure;
    if (failure) gaps.push(gapOf(failure));
    return merged;
  });
  for (const { path, report } of contents)
    gaps.push(...report.gaps.map((gap) => ({ ...gap, path: within(path, gap.path) })));

  const distinct = atMost(1, gaps, (gap) => JSON.stringify(gap));
  const shown = atMost(MAX_ALIKE, distinct, ({ engine, reason }) => `${engine} ${reason}`);
  // What a password mends comes first, so that the page always asks for it.
  shown.sort((a, b) => Number(b.needs_password ?? false) - Number(a.needs_password ?? false));
  return { results, gaps: shown.slice(0, MAX_GAPS) };
}
