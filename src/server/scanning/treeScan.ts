import { EngineFailure } from './failure';
import { inherit, type Inner } from './inherit';
import type { RunJob } from './processes/jobs';
import { heedKnownGood, needsPassword } from './results';
import { runEngine } from './runEngine';
import type { EngineSpec, FileFacts, Member, Sample, ScanGap, ScanOptions, ScanReport } from './types';
import { FULL_ALLOWANCE, limitGap, MAX_CONTENTS_MS, MAX_LEVELS, type Allowance } from './unpacking/limits';
import { shownPath, type Entry, type EntryKind, type Unpacked } from './unpacking/output';
import { USUAL_PASSWORDS } from './unpacking/passwords';

const NO_FACTS: FileFacts = {
  fileType: null,
  magicType: null,
  mimeType: null,
  typeGuesses: [],
  creationTime: null,
  imphash: null,
  ssdeep: null,
  tlsh: null,
  indicators: [],
};

/** All that is inside one file, scanned. */
interface Contents extends Pick<ScanReport, 'members' | 'passwords' | 'hasEncryptedContents'> {
  inner: Inner[];
  gaps: ScanGap[];
}

const noContents = (gaps: ScanGap[] = []): Contents => ({
  inner: [],
  members: [],
  gaps,
  passwords: [],
  hasEncryptedContents: false,
});

interface Place {
  level: number;
  passwords: string[];
}

/** One scan of a file and of all that it holds, under one set of limits. */
export class TreeScan {
  private allowance: Allowance = FULL_ALLOWANCE;
  private readonly deadline = Date.now() + MAX_CONTENTS_MS;
  // A nested bomb is the same archive many times over.
  private readonly known = new Map<string, Contents>();

  constructor(
    private readonly engines: EngineSpec[],
    private readonly processes: { runJob: RunJob; timeLimitMs: number },
    private readonly options: ScanOptions,
  ) {}

  async scan(sample: Sample, kind: EntryKind, place: Place): Promise<ScanReport> {
    const { runJob } = this.processes;
    const facts = kind === 'member' ? await runJob('readFacts', sample).catch(() => NO_FACTS) : NO_FACTS;
    const { inner, gaps, ...contents } =
      kind === 'decoded' ? noContents() : await this.contentsOf(sample, place);
    const context = { ...this.processes, facts, hasEncryptedContents: contents.hasEncryptedContents };
    const own = await Promise.all(this.engines.map((engine) => runEngine(engine, sample, context)));
    const merged = inherit({ results: own, gaps }, inner);
    return { facts, results: heedKnownGood(merged.results), gaps: merged.gaps, ...contents };
  }

  private async contentsOf(sample: Sample, place: Place): Promise<Contents> {
    const key = `${sample.sha256} ${place.level}`;
    const known = this.known.get(key);
    if (known) return known;

    let unpacked: Unpacked;
    try {
      unpacked = await this.processes.runJob('unpack', sample, {
        folder: this.options.folder,
        passwords: [...new Set([...place.passwords, ...USUAL_PASSWORDS])],
        allowance: this.allowance,
        isTooDeep: place.level >= MAX_LEVELS,
      });
    } catch (error) {
      const { message, remedy } = EngineFailure.from(error);
      return noContents([
        { engine: null, reason: `It could not be checked for contents. ${message}`, remedy },
      ]);
    }
    this.allowance = unpacked.left;
    const contents = await this.scanEntries(unpacked, place);
    // Elsewhere in the tree its password may be known.
    if (![contents, ...contents.inner.map(({ report }) => report)].some(needsPassword))
      this.known.set(key, contents);
    return contents;
  }

  private async scanEntries(unpacked: Unpacked, { level, passwords }: Place): Promise<Contents> {
    const contents = { ...noContents(unpacked.gaps), hasEncryptedContents: unpacked.isEncrypted };
    const used = new Set(unpacked.passwords);
    for (const entry of unpacked.entries) {
      this.options.signal?.throwIfAborted();
      if (Date.now() > this.deadline) {
        contents.gaps.push(limitGap('time'));
        break;
      }
      const { name: path, sha1 } = entry.sample;
      const report = await this.scanEntry(entry, {
        level: entry.isSameLevel ? level : level + 1,
        passwords: [...passwords, ...unpacked.passwordHints],
      });
      const isMember = entry.kind === 'member';
      const members: Member[] = isMember
        ? [{ path, sample: entry.sample, report }]
        : report.members.map((member) => ({ ...member, path: shownPath(`${path}/${member.path}`) }));

      contents.inner.push({ path, hash: isMember ? sha1 : null, report });
      for (const member of members) contents.members.push(member);
      contents.hasEncryptedContents ||= report.hasEncryptedContents;
      for (const password of report.passwords) used.add(password);
    }
    const evident = [...USUAL_PASSWORDS, ...unpacked.passwordHints];
    return { ...contents, passwords: [...used].filter((password) => !evident.includes(password)) };
  }

  private async scanEntry({ kind, sample }: Entry, { level, passwords }: Place): Promise<ScanReport> {
    const known = kind === 'member' ? await this.options.recall?.(sample) : undefined;
    const named = { ...sample, name: known?.name ?? sample.name };
    return this.scan(named, kind, { level, passwords: [...(known?.passwords ?? []), ...passwords] });
  }
}
