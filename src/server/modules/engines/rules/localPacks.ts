import { existsSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import type { RuleProblem } from '../../../../contract/schemas/engines';
import { fromJson } from '../../../platform/database/tables/columns';
import { unlessMissing } from '../../../platform/errors';
import { PACKAGE_ROOT } from '../../../platform/installation';
import { DAY } from '../../../platform/time';
import { cachePack, newestRuleDate, readRuleFolder } from '../../../scanning/yara/packFiles';
import { publicRuleNames, splitStatements } from '../../../scanning/yara/statements';
import { STARTER_PACK } from '../names';
import type { RuleRepository } from './repository';

/** A pack whose text is on this machine's disk, where scan processes read it. */
export interface LocalPack {
  name: string;
  source: string;
  path: string;
  defTime: string | null;
  ruleNames: string[];
  problems: RuleProblem[];
}

/** Keeps this machine's copies of the packs in step with the database. */
export class LocalPacks {
  private readonly copies = new Map<string, { version: string; pack: LocalPack }>();
  private isSwept = false;

  constructor(
    private readonly repository: RuleRepository,
    readonly folder: string,
  ) {}

  async all(): Promise<LocalPack[]> {
    const packs = [await this.copy(STARTER_PACK, '', () => this.loadStarter())];
    for (const { name, digest, source } of await this.repository.versions()) {
      packs.push(await this.copy(name, `${digest} ${source}`, () => this.load(name)));
    }
    const present = packs.filter((pack) => pack !== undefined);
    if (!this.isSwept) await this.sweep(present);
    return present;
  }

  private async copy(
    name: string,
    version: string,
    load: () => Promise<LocalPack | undefined>,
  ): Promise<LocalPack | undefined> {
    const known = this.copies.get(name);
    if (known?.version === version && existsSync(known.pack.path)) return known.pack;
    const pack = await load();
    if (pack) this.copies.set(name, { version, pack });
    return pack;
  }

  // Its rules are counted without compiling them, which would start a scan process with every command.
  private async loadStarter(): Promise<LocalPack> {
    const source = path.join(PACKAGE_ROOT, 'rules');
    const files = await readRuleFolder(source);
    return {
      name: STARTER_PACK,
      source,
      path: await cachePack(this.folder, files),
      defTime: newestRuleDate(files) ?? null,
      ruleNames: publicRuleNames(files.flatMap(splitStatements)),
      problems: [],
    };
  }

  private async load(name: string): Promise<LocalPack | undefined> {
    const row = await this.repository.find(name);
    return (
      row && {
        name,
        source: row.source,
        path: await cachePack(this.folder, fromJson(row.files)),
        defTime: row.def_time,
        ruleNames: fromJson(row.rule_names),
        problems: fromJson(row.problems),
      }
    );
  }

  /** Removes earlier versions. The newest ones may belong to a pack that another process is adding. */
  private async sweep(current: LocalPack[]): Promise<void> {
    this.isSwept = true;
    for (const name of await readdir(this.folder)) {
      const file = path.join(this.folder, name);
      if (current.some((pack) => file.startsWith(pack.path))) continue;
      const stats = await unlessMissing(stat(file));
      if (stats && stats.mtimeMs < Date.now() - DAY) await rm(file, { force: true });
    }
  }
}
