export interface RuleFile {
  /** Within its pack, with forward slashes. */
  path: string;
  text: string;
}

/** A top-level piece of a rule file, which can be left out without harming its neighbours. */
export interface Statement {
  file: string;
  line: number;
  text: string;
  rule?: string;
  isPrivate?: boolean;
  include?: string;
}

// Comments, strings and regular expressions are matched only so that keywords within them are passed over.
const TOKENS = new RegExp(
  [
    String.raw`//.*|/\*[^]*?\*/|"(?:\\.|[^"\\\n])*"|/(?:\\.|[^/\\\n])+/`,
    String.raw`(?<![\w$#@!.])(?<modifiers>(?:(?:private|global)\s+){0,2})rule\s+(?<rule>\w+)`,
    String.raw`(?<![\w$#@!.])(?<directive>import|include)\s*"(?<target>[^"\n]*)"`,
  ].join('|'),
  'g',
);

export const countLineBreaks = (text: string): number => text.split('\n').length - 1;

export const publicRuleNames = (statements: Statement[]): string[] =>
  statements.flatMap(({ rule, isPrivate }) => (rule && !isPrivate ? [rule] : []));

/** Cuts a file before each rule, import and include. It needs no valid syntax: that is the compiler's to judge. */
export function splitStatements({ path, text }: RuleFile): Statement[] {
  const starts: ({ index: number } & Pick<Statement, 'rule' | 'isPrivate' | 'include'>)[] = [{ index: 0 }];
  for (const { index, groups = {}, 0: token } of text.matchAll(TOKENS)) {
    if (groups.rule)
      starts.push({ index, rule: groups.rule, isPrivate: groups.modifiers?.includes('private') });
    if (groups.directive) {
      const include = groups.directive === 'include' ? groups.target : undefined;
      starts.push({ index, include }, { index: index + token.length });
    }
  }

  let line = 1;
  return starts.map(({ index, ...kind }, position) => {
    const statement = { file: path, line, text: text.slice(index, starts[position + 1]?.index), ...kind };
    line += countLineBreaks(statement.text);
    return statement;
  });
}
