/** Rule text that is compiled in a namespace of its own. */
export interface Source {
  namespace: string;
  text: string;
}

export interface RuleMatch {
  rule: string;
  tags: string[];
  meta: Record<string, unknown>;
  strings: { identifier: string; offset: number; length: number }[];
}

/** The variables that public packs expect their scanner to define. */
export const NO_EXTERNALS = { filename: '', filepath: '', extension: '', filetype: '', owner: '' };
export type Externals = typeof NO_EXTERNALS;

export interface CompiledRules {
  scanFile(path: string, externals: Externals): RuleMatch[];
  serialize?(): Buffer;
}

/** A build of YARA-X. */
export interface YaraRuntime {
  /** The compiler's error messages. */
  validate(text: string): string[];
  /** Throws when any rule is faulty. */
  compile(sources: Source[]): CompiledRules;
  deserialize?(bytes: Buffer): CompiledRules;
}
