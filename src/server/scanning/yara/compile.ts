import type { RuleProblem } from '../../../contract/schemas/engines';
import { resolveIncludes } from './includes';
import type { CompiledRules, YaraRuntime } from './runtime';
import { countLineBreaks, publicRuleNames, type RuleFile, type Statement } from './statements';

export interface PackSummary {
  /** The rules that compiled and can match. */
  ruleNames: string[];
  problems: RuleProblem[];
}

const joinText = (statements: Statement[]): string => statements.map(({ text }) => text).join('\n');

/** Finds the statement that a compiler message is about, and the line within its own file. */
function locate(error: string, statements: Statement[]): { statement: Statement; line: number } | undefined {
  let linesLeft = Number(/--> line:(\d+)/.exec(error)?.[1]) - 1;
  for (const statement of statements) {
    const lineBreaks = countLineBreaks(statement.text);
    if (linesLeft <= lineBreaks) return { statement, line: statement.line + linesLeft };
    linesLeft -= lineBreaks + 1;
  }
  return undefined;
}

function summarise(error: string): string {
  const title = error
    .split('\n', 1)
    .join()
    .replace(/^error\[\w+\]: /, '');
  const label = /^\s*\|[\s|_-]*\^+ (.+)$/m.exec(error)?.[1];
  return label ? `${title}: ${label}` : title;
}

/** A rule that lacks its closing brace is blamed on the next one, so each suspect's predecessor is tried alone. */
function findUnclosed(
  runtime: YaraRuntime,
  statements: Statement[],
  suspect: Statement,
): Statement | undefined {
  const previous = statements[statements.indexOf(suspect) - 1];
  const hasSyntaxError =
    previous && runtime.validate(previous.text).some((error) => error.includes('[E001]'));
  return hasSyntaxError ? previous : undefined;
}

/** Leaves out faulty statements, and then those that needed them, until the rest compiles. */
function dropFaulty(runtime: YaraRuntime, statements: Statement[], problems: RuleProblem[]): Statement[] {
  const errors = runtime.validate(joinText(statements));
  if (errors.length === 0) return statements;

  const faulty = new Set<Statement>();
  for (const error of errors) {
    const place = locate(error, statements);
    const unclosed = place && error.includes('[E001]') && findUnclosed(runtime, statements, place.statement);
    // An error without a place spoils the whole namespace.
    for (const statement of place ? [unclosed || place.statement] : statements) {
      if (faulty.has(statement)) continue;
      faulty.add(statement);
      const line = statement === place?.statement ? place.line : statement.line;
      problems.push({ file: statement.file, line, rule: statement.rule ?? null, message: summarise(error) });
    }
  }
  const rest = statements.filter((statement) => !faulty.has(statement));
  return dropFaulty(runtime, rest, problems);
}

/** Compiles every rule that can be compiled, and lists the others. */
export function compilePack(runtime: YaraRuntime, files: RuleFile[]): PackSummary & { rules: CompiledRules } {
  const { namespaces, problems } = resolveIncludes(files);
  const build = (groups: Statement[][]): PackSummary & { rules: CompiledRules } => ({
    rules: runtime.compile(groups.map((group, index) => ({ namespace: `n${index}`, text: joinText(group) }))),
    ruleNames: publicRuleNames([...new Set(groups.flat())]),
    problems: [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()].sort(
      (a, b) => a.file.localeCompare(b.file) || a.line - b.line,
    ),
  });
  try {
    return build(namespaces);
  } catch {
    return build(namespaces.map((statements) => dropFaulty(runtime, statements, problems)));
  }
}
