import { createRequire } from 'node:module';
import {
  NO_EXTERNALS,
  type CompiledRules,
  type Externals,
  type RuleMatch,
  type YaraRuntime,
} from './runtime';

// The package ships no types. These are the parts that we use.
interface NativeRules {
  addRuleSources(sources: { source: string; namespace: string }[]): void;
  serialize(): Buffer;
  scanFile(
    path: string,
    variables: Record<string, string>,
  ): (Pick<RuleMatch, 'tags' | 'meta'> & { ruleIdentifier: string; matches: RuleMatch['strings'] })[];
}

interface Binding {
  validate(source: string, options: object): { errors: { message: string }[] };
  compile(source: string, options: object): NativeRules;
  deserialize(bytes: Buffer): NativeRules;
}

const OPTIONS = { defineVariables: NO_EXTERNALS, relaxedReSyntax: true, enableIncludes: false };

// The binding turns a value that reads as a number or a boolean into one, and then refuses its type.
const NOT_TEXT = /^(true|false|[+-]?(inf|infinity|nan|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?))$/i;

const keptAsText = (externals: Externals): Record<string, string> =>
  Object.fromEntries(
    Object.entries(externals).map(([name, value]) => [name, NOT_TEXT.test(value) ? `${value} ` : value]),
  );

const wrap = (rules: NativeRules): CompiledRules => ({
  serialize: () => rules.serialize(),
  scanFile: (path, externals) =>
    rules.scanFile(path, keptAsText(externals)).map(({ ruleIdentifier, tags, meta, matches }) => ({
      rule: ruleIdentifier,
      tags,
      meta,
      strings: matches,
    })),
});

/** Null on a platform that has no binary. */
export function loadNativeRuntime(): YaraRuntime | null {
  let binding: Binding;
  try {
    binding = createRequire(__filename)('@litko/yara-x-linux-x64-gnu') as Binding;
  } catch {
    return null;
  }
  return {
    validate: (text) => binding.validate(text, OPTIONS).errors.map(({ message }) => message),
    deserialize: (bytes) => wrap(binding.deserialize(bytes)),
    compile(sources) {
      const rules = binding.compile('', OPTIONS);
      rules.addRuleSources(sources.map(({ namespace, text }) => ({ namespace, source: text })));
      return wrap(rules);
    },
  };
}
