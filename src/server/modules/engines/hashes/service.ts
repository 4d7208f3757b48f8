import { parseHash } from '../../../../contract/hashes';
import { GIB } from '../../../../contract/limits';
import type { EngineSummary } from '../../../../contract/schemas/engines';
import type { ListedHash } from '../../../../contract/schemas/search';
import { notFound, Refusal } from '../../../platform/errors';
import { COMMAND } from '../../../platform/installation';
import type { Platform } from '../../../platform/platform';
import { DAY, fromNow } from '../../../platform/time';
import type { EngineSpec } from '../../../scanning';
import { hashListEngine } from '../../../scanning/engines/hashList';
import { checkEngineName } from '../names';
import { readSource } from '../readSource';
import { summaryOf, type EngineSource } from '../source';
import { readHashList } from './readList';
import { HashListRepository } from './repository';

const MAX_DOWNLOAD_BYTES = 4 * GIB;

export interface AddedList {
  count: number;
  /** The lines that hold something like a hash, and were left out. */
  skippedLines: number[];
}

interface AddOptions {
  isGood: boolean;
  onProgress?: (count: number) => void;
}

/** Lists of known-bad and known-good hashes. */
export class HashLists implements EngineSource {
  private readonly repository: HashListRepository;

  constructor(
    private readonly platform: Platform,
    private readonly engineNames: () => Promise<string[]>,
  ) {
    this.repository = new HashListRepository(platform.database);
  }

  async active(): Promise<EngineSpec[]> {
    return (await this.repository.lists()).map(({ name, hash_count, added_at, is_good }) =>
      hashListEngine(
        { name, signatureCount: hash_count, defTime: added_at, isGood: is_good === 1 },
        async (hashes) => (await this.repository.find(hashes, name)).length > 0,
      ),
    );
  }

  async list(): Promise<EngineSummary[]> {
    return (await this.active()).map((engine) =>
      summaryOf(engine, engine.vouches ? 'known-good' : 'hashes', null),
    );
  }

  /** Those of the hashes, given in lower case, that are on a list. */
  async listed(hashes: string[]): Promise<ListedHash[]> {
    if (hashes.length === 0) return [];
    const byHash = new Map<string, ListedHash>();
    for (const { hash, name, is_good } of await this.repository.find(hashes)) {
      const lists = [...(byHash.get(hash)?.lists ?? []), { name, is_good: is_good === 1 }];
      byHash.set(hash, { hash, lists });
    }
    return [...new Set(hashes)].flatMap((hash) => byHash.get(hash) ?? []);
  }

  /** The refusal for a hash that has no file. It names the lists that have the hash. */
  async unknownFile(text: string): Promise<Refusal> {
    const hash = parseHash(text);
    const [listed] = await this.listed(hash ? [hash.value] : []);
    const { message, status } = notFound('file');
    return new Refusal(message, status, listed && { lists: listed.lists });
  }

  /** Adds or replaces a list. Until the new one is complete, scans use the old one. */
  async add(name: string, source: string, { isGood, onProgress }: AddOptions): Promise<AddedList> {
    const isReplacing = (await this.repository.lists()).some((list) => list.name === name);
    if (!isReplacing) checkEngineName(name, await this.engineNames());
    for (const abandoned of await this.repository.draftsBefore(fromNow(-DAY))) {
      await this.repository.erase(abandoned);
    }

    const draft = await this.repository.startDraft(isGood);
    let unused: number | undefined = draft;
    try {
      const added = await readSource(this.platform, { source, maxBytes: MAX_DOWNLOAD_BYTES }, (path) =>
        this.fill(draft, path, onProgress),
      );
      if (added.count === 0) throw new Refusal(`${source} holds no MD5, SHA-1 or SHA-256.`);
      unused = await this.repository.publish(draft, name, added.count);
      return added;
    } finally {
      if (unused !== undefined) await this.repository.erase(unused);
    }
  }

  async remove(name: string): Promise<void> {
    const id = await this.repository.withdraw(name);
    if (id === undefined)
      throw new Refusal(`No list is named "${name}". "${COMMAND} hashes list" shows them.`);
    await this.repository.erase(id);
  }

  private async fill(id: number, path: string, onProgress: AddOptions['onProgress']): Promise<AddedList> {
    const added: AddedList = { count: 0, skippedLines: [] };
    for await (const lines of readHashList(path)) {
      for (const { number, hash } of lines) if (!hash) added.skippedLines.push(number);
      added.count += await this.repository.append(
        id,
        lines.flatMap(({ hash }) => hash ?? []),
      );
      onProgress?.(added.count);
    }
    return added;
  }
}
