import path from 'node:path';
import type { EngineSummary, RuleProblem } from '../../../../contract/schemas/engines';
import { toJson } from '../../../platform/database/tables/columns';
import { Refusal } from '../../../platform/errors';
import { COMMAND } from '../../../platform/installation';
import type { Platform } from '../../../platform/platform';
import { counted } from '../../../platform/text';
import { now } from '../../../platform/time';
import { yaraEngine, type EngineSpec, type Scanner } from '../../../scanning';
import { cachePack, newestRuleDate, packDigest } from '../../../scanning/yara/packFiles';
import { checkEngineName, STARTER_PACK } from '../names';
import { absoluteSource } from '../readSource';
import { summaryOf, type EngineSource } from '../source';
import { LocalPacks, type LocalPack } from './localPacks';
import { readPack } from './readPack';
import { RuleRepository } from './repository';

export interface AddedPack {
  ruleCount: number;
  problems: RuleProblem[];
  isChanged: boolean;
}

export const describeProblem = ({ file, line, rule, message }: RuleProblem): string =>
  `${file}:${line}: ${rule ? `rule ${rule}: ` : ''}${message}`;

function toEngine({ name, path, defTime, ruleNames }: LocalPack, disabled: string[]): EngineSpec {
  const signatureCount = ruleNames.filter((rule) => !disabled.includes(rule)).length;
  return yaraEngine({ name, signatureCount, defTime }, { name, path }, disabled);
}

/** YARA packs: the shipped one, and those that an operator added. */
export class RulePacks implements EngineSource {
  private readonly repository: RuleRepository;
  private readonly local: LocalPacks;

  constructor(
    private readonly platform: Platform,
    private readonly scanner: Scanner,
    private readonly engineNames: () => Promise<string[]>,
  ) {
    this.repository = new RuleRepository(platform.database);
    this.local = new LocalPacks(this.repository, path.join(platform.cacheFolder, 'rules'));
  }

  /** A pack with every rule disabled looks at nothing, so it is no engine. */
  async active(): Promise<EngineSpec[]> {
    const disabled = await this.disabledRules();
    return (await this.packs())
      .map((pack) => toEngine(pack, disabled))
      .filter((engine) => engine.signatureCount);
  }

  async list(): Promise<EngineSummary[]> {
    const packs = await this.packs();
    return (await this.active()).map((engine) => {
      const count = packs.find(({ name }) => name === engine.name)?.problems.length;
      const problem = `${counted(count ?? 0, 'error')} kept rules from compiling. "${COMMAND} rules list" shows where.`;
      return summaryOf(engine, 'yara', count ? problem : null);
    });
  }

  /** A pack's copy is named by the digest of its text. */
  async versions(): Promise<unknown[]> {
    const packs = (await this.packs()).map((pack) => [pack.name, path.basename(pack.path)]);
    return [packs, await this.disabledRules()];
  }

  packs(): Promise<LocalPack[]> {
    return this.local.all();
  }

  disabledRules(): Promise<string[]> {
    return this.repository.disabledRules();
  }

  /** Adds or replaces a pack. A source without one working rule changes nothing. */
  async add(name: string, givenSource: string, onStep?: (step: string) => void): Promise<AddedPack> {
    const earlier = await this.repository.find(name);
    if (!earlier) checkEngineName(name, await this.engineNames());
    const source = absoluteSource(givenSource);
    onStep?.(`reading ${source}`);
    const files = await readPack(this.platform, source);
    onStep?.(`compiling ${counted(files.length, 'file')}`);
    const pack = { name, path: await cachePack(this.local.folder, files) };
    const { ruleNames, problems } = await this.scanner.runJob('checkPack', pack).catch((error: Error) => {
      throw new Refusal(`The rules of ${source} could not be compiled. ${error.message}`);
    });
    if (ruleNames.length === 0) {
      const cause = problems[0] ? describeProblem(problems[0]) : 'Rule files end in .yar or .yara.';
      throw new Refusal(`${source} has no YARA rule that compiles. ${cause}`);
    }

    const digest = packDigest(files);
    const isChanged = digest !== earlier?.digest;
    await this.repository.save({
      name,
      source,
      digest,
      def_time: isChanged ? (newestRuleDate(files) ?? now()) : earlier.def_time,
      rule_names: toJson(ruleNames),
      problems: toJson(problems),
      files: toJson(files),
    });
    return { ruleCount: ruleNames.length, problems, isChanged };
  }

  /** The added packs, or the one named, each with where it came from. */
  async sources(only?: string): Promise<{ name: string; source: string }[]> {
    const packs = (await this.repository.versions()).filter(
      ({ name }) => only === undefined || name === only,
    );
    if (only !== undefined && packs.length === 0) throw this.notAdded(only);
    return packs;
  }

  async remove(name: string): Promise<void> {
    if (!(await this.repository.remove(name))) throw this.notAdded(name);
  }

  async disable(rule: string): Promise<void> {
    const isKnown = (await this.packs()).some(({ ruleNames }) => ruleNames.includes(rule));
    if (!isKnown) throw new Refusal(`No pack has a rule named "${rule}".`);
    await this.repository.disable(rule);
  }

  async enable(rule: string): Promise<void> {
    if (!(await this.repository.enable(rule))) throw new Refusal(`No disabled rule is named "${rule}".`);
  }

  private notAdded(name: string): Refusal {
    return new Refusal(
      name === STARTER_PACK
        ? `The starter pack comes with Assay. Turn off a rule of it with "${COMMAND} rules disable RULE".`
        : `No pack is named "${name}". "${COMMAND} rules list" shows them.`,
    );
  }
}
