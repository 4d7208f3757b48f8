import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type * as Yara from '@virustotal/yara-x';
import { messageOf } from '../../platform/errors';
import { NO_EXTERNALS, type CompiledRules, type RuleMatch, type YaraRuntime } from './runtime';

interface PortableMatch {
  identifier: string;
  isPrivate: boolean;
  tags: string[];
  metadata: { identifier: string; value: unknown }[];
  patterns: { identifier: string; isPrivate: boolean; matches: { offset: number; length: number }[] }[];
}

const toRuleMatch = ({ identifier, tags, metadata, patterns }: PortableMatch): RuleMatch => ({
  rule: identifier,
  tags,
  meta: Object.fromEntries(metadata.map((entry) => [entry.identifier, entry.value])),
  strings: patterns
    .filter((pattern) => !pattern.isPrivate)
    .flatMap((pattern) => pattern.matches.map((match) => ({ identifier: pattern.identifier, ...match }))),
});

function wrap(rules: Yara.Rules): CompiledRules {
  const scanner = rules.scanner();
  return {
    scanFile(file, externals) {
      for (const [name, value] of Object.entries(externals)) scanner.setGlobal(name, value);
      const result = scanner.scan(readFileSync(file)) as { errors: string[]; matches: PortableMatch[] };
      if (result.errors.length > 0) throw new Error(result.errors.join(' '));
      return result.matches.filter((match) => !match.isPrivate).map(toRuleMatch);
    },
  };
}

/** YARA-X as WebAssembly: slower, and runs wherever Node does. */
export function loadPortableRuntime(): YaraRuntime {
  const load = createRequire(__filename);
  const yara = load('@virustotal/yara-x') as typeof Yara;
  const folder = path.dirname(load.resolve('@virustotal/yara-x'));
  yara.initSync({ module: readFileSync(path.join(folder, 'yara_x_js_bg.wasm')) });

  function withCompiler<T>(use: (compiler: Yara.Compiler) => T): T {
    const compiler = new yara.Compiler();
    try {
      for (const [name, value] of Object.entries(NO_EXTERNALS)) compiler.defineGlobal(name, value);
      return use(compiler);
    } finally {
      compiler.free();
    }
  }

  return {
    validate: (text) =>
      withCompiler((compiler) => {
        try {
          compiler.addSource(text);
          return [];
        } catch (error) {
          return compiler.errors.length > 0 ? compiler.errors : [messageOf(error)];
        }
      }),
    compile: (sources) =>
      withCompiler((compiler) => {
        for (const { namespace, text } of sources) {
          compiler.newNamespace(namespace);
          compiler.addSource(text);
        }
        return wrap(compiler.build());
      }),
  };
}
