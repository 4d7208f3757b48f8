import type { EngineInfo, EngineSpec } from '../types';
import { externalsOf } from '../yara/externals';
import type { PackRef } from '../yara/jobs';

/** A disabled rule is still compiled, since other rules may refer to it. */
export const yaraEngine = (info: EngineInfo, pack: PackRef, disabledRules: string[] = []): EngineSpec => ({
  ...info,
  async scan(sample, { facts, runJob }) {
    const findings = await runJob('scanWithPack', pack, sample.path, externalsOf(sample, facts));
    return findings.filter(({ name }) => !disabledRules.includes(name));
  },
});
