import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { Finding } from '../../../contract/schemas/scans';
import { keepInMemory } from '../processes/memory';
import { compilePack, type PackSummary } from './compile';
import { toFindings } from './findings';
import { loadNativeRuntime } from './native';
import { loadPortableRuntime } from './portable';
import type { CompiledRules, Externals, YaraRuntime } from './runtime';
import type { RuleFile } from './statements';

/** A pack as scan processes find it. */
export interface PackRef {
  /** A process keeps one version of each name. */
  name: string;
  /** A file written by `cachePack`. */
  path: string;
  /** Use WebAssembly even where there is a native binary. */
  portable?: boolean;
}

let native: YaraRuntime | null | undefined;
let portable: YaraRuntime | undefined;
const loaded = new Map<string, { key: string; rules: CompiledRules }>();

export function runtimeFor(pack: Pick<PackRef, 'portable'>): YaraRuntime {
  if (!pack.portable && native === undefined) native = loadNativeRuntime();
  return (!pack.portable && native) || (portable ??= loadPortableRuntime());
}

const compiledPath = (pack: PackRef): string => `${pack.path}.compiled`;

function compile(pack: PackRef): ReturnType<typeof compilePack> {
  const compiled = compilePack(runtimeFor(pack), JSON.parse(readFileSync(pack.path, 'utf8')) as RuleFile[]);
  if (compiled.rules.serialize) {
    const partial = `${compiledPath(pack)}.${process.pid}`;
    writeFileSync(partial, compiled.rules.serialize());
    renameSync(partial, compiledPath(pack));
  }
  return compiled;
}

function load(pack: PackRef): CompiledRules {
  try {
    const rules = runtimeFor(pack).deserialize?.(readFileSync(compiledPath(pack)));
    if (rules) return rules;
  } catch {
    // Not compiled yet, or by another version of YARA-X.
  }
  const { rules, ruleNames } = compile(pack);
  if (ruleNames.length === 0) throw new Error('None of its rules compiles on this machine.');
  return rules;
}

export function checkPack(pack: PackRef): PackSummary {
  const { ruleNames, problems } = compile(pack);
  return { ruleNames, problems };
}

export function scanWithPack(pack: PackRef, path: string, externals: Externals): Finding[] {
  const key = JSON.stringify(pack);
  let entry = loaded.get(pack.name);
  if (entry?.key !== key) {
    // What an earlier version held is not given back, so only the first one counts as kept.
    entry = { key, rules: entry ? load(pack) : keepInMemory(() => load(pack)) };
    loaded.set(pack.name, entry);
  }
  return toFindings(path, entry.rules.scanFile(path, externals));
}
